import com.sun.source.util.JavacTask;
import java.util.Base64;
import javax.tools.DiagnosticCollector;
import javax.tools.ToolProvider;

/** Prints each file's declarations, without their comments, as javac parses them. */
class Code {
    public static void main(String[] paths) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, null);
        for (String path : paths) {
            var errors = new DiagnosticCollector<Object>();
            var task = compiler.getTask(null, files, errors, null, null, files.getJavaFileObjects(path));
            var unit = ((JavacTask) task).parse().iterator().next();
            String code = errors.getDiagnostics().size() + " " + unit.getImports() + unit.getTypeDecls();
            System.out.println('"' + Base64.getEncoder().encodeToString(code.getBytes()) + '"');
        }
    }
}
