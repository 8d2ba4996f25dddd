// Makes the README's picture: the typegloss on PATH, at work in VS Code.
import { join } from "node:path";
import process from "node:process";
import { ROOT, VSCode } from "./vscode.mjs";

const SOURCE = `def load_config(path, encoding="utf-8"):
    if not os.path.exists(path):
        raise FileNotFoundError(path)
    with open(path, encoding=encoding) as file:
        return json.load(file)


def send_message(connection, message, timeout=None):
    connection.settimeout(timeout)
    connection.sendall(message.encode())
`;

const code = new VSCode();
try {
  code.write("project/client.py", SOURCE);
  await code.start({
    settings: {
      "breadcrumbs.enabled": false,
      "editor.scrollBeyondLastLine": false,
      "editor.stickyScroll.enabled": false,
      "workbench.activityBar.location": "hidden",
      "workbench.colorTheme": "Default Dark Modern",
    },
    env: process.env.TYPEGLOSS_CACHE ? { TYPEGLOSS_CACHE: process.env.TYPEGLOSS_CACHE } : {},
    page: { viewport: { width: 820, height: 580 }, deviceScaleFactor: 2 },
  });
  await code.open("client.py");
  await code.status(/typegloss: t/);
  await code.press("Control+b", "Control+Alt+/");
  const text = await code.waitForText((text) => text.includes('"""'));
  await code.page.addStyleTag({ content: ".notifications-toasts { display: none !important }" });
  await code.press("Escape");
  await code.goTo(text.split("\n").findIndex((line) => line.includes("send_message")) + 1, 17);
  await code.showActions("Generate comment");
  const { y } = await (await code.see(".part.editor")).boundingBox();
  const { width, height } = code.page.viewportSize();
  const clip = { x: 0, y, width, height: height - y };
  await code.page.screenshot({ path: join(ROOT, "docs/images/generate.png"), clip });
} finally {
  await code.stop();
}
