// Starts VS Code (code-server in Chromium) with the packaged extension, and acts as its user.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import which from "which";

export const ROOT = resolve(import.meta.dirname, "../..");

const NODE = join(ROOT, ".tools/code-server/bin/node");
const ENTRY = join(ROOT, ".tools/code-server/share/code-server/out/node/entry.js");
const PATIENCE = 120_000;
const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const CALM = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export class VSCode {
  /** Holds the `project` that is opened, and all of the editor's and the server's state. */
  home = mkdtempSync(join(tmpdir(), "typegloss-vscode-"));

  write(path, content, mode) {
    mkdirSync(dirname(join(this.home, path)), { recursive: true });
    writeFileSync(join(this.home, path), content, { mode });
    return join(this.home, path);
  }

  setMachineSettings(settings) {
    this.write("data/Machine/settings.json", JSON.stringify(settings));
  }

  /** The project is opened untrusted, in Restricted Mode. */
  async start({ settings = {}, env = {}, page = {} }) {
    this.write("data/User/settings.json", JSON.stringify({ ...CALM, ...settings }));
    const at = (path) => join(this.home, path);
    const args = [
      ENTRY,
      "--config",
      at("config.yaml"),
      "--disable-telemetry",
      "--disable-update-check",
    ];
    args.push("--user-data-dir", at("data"), "--extensions-dir", at("extensions"));
    const own = {
      XDG_DATA_HOME: at("share"),
      TYPEGLOSS_CACHE: at("cache"),
      EXTENSIONS_GALLERY: "{}",
      VSCODE_CLI: "1", // keep this PATH, rather than ask a login shell for one
    };
    const options = { env: { ...process.env, ...own, ...env } };
    const vsix = join(ROOT, "vscode-client/typegloss.vsix");
    execFileSync(NODE, [...args, "--install-extension", vsix], options);

    args.push("--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy");
    this.server = spawn(NODE, args, { ...options, detached: true });
    let log = "";
    for (const stream of [this.server.stdout, this.server.stderr]) {
      stream.on("data", (data) => (log += data));
    }
    const [address] = await eventually(() => /http:\/\/127\.0\.0\.1:\d+/.exec(log));

    this.browser = await chromium.launch({
      executablePath: await which("chromium"),
      chromiumSandbox: process.getuid?.() !== 0, // it cannot start with its sandbox as root
      args: OFFLINE,
    });
    this.page = await this.browser.newPage({ viewport: { width: 1100, height: 640 }, ...page });
    this.page.setDefaultTimeout(PATIENCE);
    await this.page.goto(`${address}/?folder=${at("project")}`);
    await this.page.locator(".explorer-item").first().waitFor();
  }

  async stop() {
    await this.browser?.close();
    if (this.server) {
      process.kill(-this.server.pid);
      await once(this.server, "exit");
    }
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  async open(name) {
    await this.page.locator(".explorer-item", { hasText: name }).dblclick();
    await this.see(`.editor-instance .monaco-editor.focused[data-uri$="${name}"] .view-line`);
  }

  async goTo(line, column) {
    await this.press("Control+g");
    await this.see(".quick-input-widget");
    await this.page.keyboard.type(`${line}:${column}`);
    await this.press("Enter");
    await this.see(".statusbar-item", `Ln ${line}, Col ${column}`);
  }

  async command(title) {
    await this.press("F1");
    await this.see(".quick-input-widget");
    await this.page.keyboard.insertText(title);
    await this.see(".quick-input-list .focused", title);
    await this.press("Enter");
  }

  /** Asks again if need be, since the light bulb's own request can cancel this one. */
  async showActions(hasText) {
    await eventually(async () => {
      await this.press("Control+.");
      await sleep(3000);
      return this.page.locator(".action-widget", { hasText }).isVisible();
    });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text) {
    await this.page.keyboard.type(text, { delay: 40 });
  }

  /** Waits for an element to show, and returns it. */
  async see(selector, hasText) {
    const element = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    await element.waitFor();
    return element;
  }

  status(text) {
    return this.see(".statusbar-item", text);
  }

  /** The lines that the editor shows. */
  async text() {
    const lines = await this.page
      .locator(".editor-instance .view-lines > .view-line")
      .evaluateAll((all) => all.map((line) => [parseInt(line.style.top), line.textContent]));
    const inOrder = lines.sort(([a], [b]) => a - b).map(([, line]) => line);
    return inOrder.join("\n").replaceAll("\u00a0", " ");
  }

  async waitForText(wanted) {
    await eventually(async () => wanted(await this.text()));
    return this.text();
  }
}

export async function eventually(condition) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(100)) {
    const result = await condition();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${condition}`);
}
