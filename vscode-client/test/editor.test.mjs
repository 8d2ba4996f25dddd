// One session of a user in VS Code. With SCREENSHOTS set to a folder, each step leaves a picture.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { after, afterEach, before, test } from "node:test";
import which from "which";
import { eventually, ROOT, VSCode } from "./vscode.mjs";

const HEAD = "    def area(self, width):\n";
const CODE = `class Shape:\n${HEAD}        return width * width\n`;
const SCRIPT =
  "export function readLines(path, limit) {\n  return open(path).slice(0, limit);\n}\n";
const TWO =
  "def read_file(path):\n    return open(path).read()\n\n\ndef close_file(file):\n    file.close()\n";

const code = new VSCode();
const hold = () => code.write("stage/hold", "");
const release = () => rmSync(join(code.home, "stage/hold"), { force: true });
const journal = (line) =>
  eventually(() => readFileSync(join(code.home, "stage/journal"), "utf8").includes(line));
const hasComment = (text) => text.includes('"""');
let generated;

async function picture(name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await code.page.screenshot({ path: join(folder, `${name}.png`) });
}

before(async () => {
  const staged = join(ROOT, "tests/support/staged_server.py");
  const server = `#!/bin/sh\nexec "${await which("python")}" "${staged}" "${code.home}/stage" "$@"\n`;
  code.write("stage/typegloss", server, 0o755);
  code.write("stage/journal", "");
  const planted = code.write("project/bin/typegloss", `#!/bin/sh\ntouch ${code.home}/ran\n`, 0o755);
  const wishes = { "typegloss.path": planted, "typegloss.model": planted };
  code.write("project/.vscode/settings.json", JSON.stringify(wishes));
  code.write("project/shape.py", CODE);
  code.write("project/later.py", CODE.replace("area", "surface"));
  code.write("project/files.py", TWO);
  code.write("project/lines.js", SCRIPT);
  const cell = { cell_type: "code", metadata: {}, outputs: [], source: `%time 1\n${CODE}` };
  const metadata = { language_info: { name: "python" } };
  const notebook = { cells: [cell], metadata, nbformat: 4, nbformat_minor: 2 };
  code.write("project/cells.ipynb", JSON.stringify(notebook));
  await code.start({ env: { PATH: "bin:/usr/bin:/bin" } });
});
afterEach((t) => picture(`after ${t.name}`));
after(() => code.stop());

test("without a server it offers to install one, and runs none that the workspace names", async () => {
  await code.open("shape.py");
  await code.status("typegloss: not found");
  await code.see(".notification-toast .monaco-button", "Install");
  await picture("install");
  await code.command("Notifications: Clear All Notifications");
  code.setMachineSettings({ "typegloss.path": join(code.home, "stage/typegloss") });
  await code.status("typegloss: tree");
  assert.ok(!existsSync(join(code.home, "ran")));
});

test("the hover shows what the light bulb's action inserts", async () => {
  await code.goTo(2, 10);
  await code.press("Control+k", "Control+i");
  const hover = await code.see(".monaco-hover", "Suggestion from typegloss");
  const shown = await (await code.see(".monaco-hover .monaco-tokenized-source")).innerText();
  await picture("hover");
  await code.press("Escape");
  await hover.waitFor({ state: "hidden" });
  await code.showActions("Generate comment");
  await picture("actions");
  await code.press("Enter");
  generated = await code.waitForText(hasComment);
  const comment = shown.replaceAll("\u00a0", " ").replace(/^(?=.)/gm, " ".repeat(8));
  assert.equal(generated, CODE.replace(HEAD, `${HEAD}${comment}\n`));
});

test("the download is offered, and one undo takes the comment back", async () => {
  const decline = await code.see(".notification-toast .monaco-button", "No Thanks");
  await picture("download");
  await decline.click();
  await code.open("shape.py");
  await code.press("Escape", "Control+z");
  assert.equal(await code.waitForText((text) => !hasComment(text)), CODE);
});

test("three quotes complete to the same comment, whose sentences are tab stops", async () => {
  await code.goTo(2, HEAD.length);
  await code.type('\n"""');
  await code.see(".suggest-widget .focused", "Generate comment");
  await picture("completion");
  await code.press("Tab");
  assert.equal(await code.waitForText((text) => text.includes("Args:")), generated);
  await code.type("1");
  await code.press("Tab");
  await code.type("2");
  await code.press("Escape");
  await code.waitForText((text) => /(: |"""| {12})2$/m.test(text));
});

test("a new parameter is marked, and the key updates the comment", async () => {
  const stale = (await code.text()).replace("width)", "width, height)");
  await code.goTo(2, HEAD.length - 2);
  await code.page.keyboard.insertText(", height");
  await code.see(".squiggly-warning");
  await code.showActions("Update comment");
  await picture("update");
  await code.press("Escape", "Control+Alt+/");
  const updated = await code.waitForText((text) => text.includes("height:"));
  assert.equal(updated.replace(/^ {12}height:.*\n( {16}.*\n)*/m, ""), stale);
  await code.press("Escape");
});

test("typing above the function while its comment is being written", async () => {
  hold();
  await code.open("later.py");
  await code.goTo(3, 9);
  await code.showActions("Generate comment");
  await code.press("Enter");
  await code.status("typegloss: tree, writing");
  await code.press("Control+Home");
  await code.type("x = 1\n");
  release();
  await code.waitForText(hasComment);
  await code.type("y = 2\n");
  const text = await code.waitForText((text) => text.includes("y = 2\n"));
  assert.match(text, /^x = 1\ny = 2\nclass Shape:\n.*width\):\n {8}"""/);
});

test("documenting a file can be cancelled, and is one undo", async () => {
  hold();
  await code.open("files.py");
  await code.command("typegloss: Document This File");
  const cancel = await code.see(".notification-toast .monaco-button", "Cancel");
  await journal("start read_file close_file");
  await picture("progress");
  await cancel.click();
  await journal("stop read_file close_file");
  release();
  await code.open("files.py");
  await code.command("typegloss: Document This File");
  await code.waitForText(hasComment);
  await picture("file");
  await code.press("Control+z");
  assert.equal(await code.waitForText((text) => !hasComment(text)), TWO);
});

test("a notebook's cell", async () => {
  await (await code.see(".explorer-item", "cells.ipynb")).dblclick();
  await (await code.see(".notebook-editor .view-line", "return")).click();
  await code.press("Control+Alt+/");
  await code.see(".notebook-editor .view-line", "Args:");
  await code.press("Escape");
});

test("after a restart, a block comment completes beside VS Code's own", async () => {
  await code.command("typegloss: Restart Server");
  await code.status("typegloss: loading");
  await code.status("typegloss: tree");
  await code.open("lines.js");
  await code.press("Enter", "ArrowUp");
  await code.type("/**");
  await code.see(".suggest-widget .focused", "Generate comment");
  await picture("block");
  await code.press("Tab");
  const text = await code.waitForText((text) => text.includes("@param"));
  assert.match(text.replace(SCRIPT, ""), /^\/\*\*\n( \*.*\n)+ \*\/\n$/);
  await code.press("Escape", "Escape", "Shift+F10");
  await code.see(".monaco-menu .action-label", "Generate Comment");
});
