// Print each file's syntax tree, which holds no comments, as the TypeScript compiler parses it.
const [compiler, ...paths] = process.argv.slice(2);
const ts = require(compiler);

function shape(node) {
  const children = [];
  ts.forEachChild(node, (child) => void children.push(shape(child)));
  return [node.kind, ts.isSourceFile(node) ? "" : (node.text ?? node.operator), children];
}

for (const path of paths) {
  const file = ts.createSourceFile(path, ts.sys.readFile(path), ts.ScriptTarget.Latest);
  console.log(JSON.stringify([file.parseDiagnostics.length, shape(file)]));
}
