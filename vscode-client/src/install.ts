// Finds the typegloss program, or installs the copy that this extension carries.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import {
  type CancellationToken,
  commands,
  type ExtensionContext,
  type LogOutputChannel,
  ProgressLocation,
  window,
  workspace,
} from "vscode";
import which from "which";
import { VERSION } from "./manifest";

const WINDOWS = process.platform === "win32";
const INSTALL = "Install";
const SET_PATH = "Set the Path";

/** The setting decides where there is one; then come PATH and the extension's own install. */
export async function findProgram(context: ExtensionContext): Promise<string | null> {
  if (configuredPath()) return executable(configuredPath());
  const installed = context.globalState.get("installed") === VERSION;
  const onPath = await executable("typegloss");
  return onPath ?? (installed ? executable(ownProgram(context, "typegloss")) : null);
}

export async function offerInstall(
  context: ExtensionContext,
  output: LogOutputChannel,
): Promise<void> {
  const choice = await (configuredPath()
    ? window.showErrorMessage("The setting typegloss.path does not name a program.", SET_PATH)
    : window.showInformationMessage(
        "typegloss needs its server. Install it now? That takes Python 3.11 or later, and pip " +
          "downloads PyTorch and other libraries into a folder of this extension. " +
          "If you already have the typegloss program, set its path instead.",
        INSTALL,
        SET_PATH,
      ));
  if (choice === SET_PATH) {
    await commands.executeCommand("workbench.action.openSettings", "typegloss.path");
  } else if (choice === INSTALL) {
    try {
      await window.withProgress(
        {
          title: "Installing typegloss",
          location: ProgressLocation.Notification,
          cancellable: true,
        },
        (_progress, cancellation) => install(context, output, cancellation),
      );
      await commands.executeCommand("typegloss.restart");
    } catch (error) {
      output.error(String(error));
      output.show();
      void window.showErrorMessage("typegloss was not installed. The output says why.");
    }
  }
}

async function install(
  context: ExtensionContext,
  output: LogOutputChannel,
  cancellation: CancellationToken,
): Promise<void> {
  const abort = new AbortController();
  cancellation.onCancellationRequested(() => {
    abort.abort();
  });
  const run = async (program: string, ...args: string[]) => {
    output.info([program, ...args].join(" "));
    const child = spawn(program, args, { cwd: context.extensionPath, signal: abort.signal });
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output.info(text.trimEnd());
      });
    }
    await once(child, "close");
    if (child.exitCode !== 0) throw new Error(`${program} failed.`);
  };
  const python = await executable(WINDOWS ? "py" : "python3");
  if (!python) throw new Error("Python was not found on PATH.");
  await run(python, "-m", "venv", environment(context));
  await run(ownProgram(context, "pip"), "install", context.asAbsolutePath("dist/server"));
  await context.globalState.update("installed", VERSION);
}

function configuredPath(): string {
  const path = workspace.getConfiguration("typegloss").get("path", "").trim();
  return path.replace(/^~(?=[\\/])/, homedir);
}

/** Relative paths never count, since they could lead into the workspace. */
async function executable(name: string): Promise<string | null> {
  const path = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute).join(delimiter);
  const found = await which(name, { path, nothrow: true });
  return found && isAbsolute(found) ? found : null;
}

function environment(context: ExtensionContext): string {
  return join(context.globalStorageUri.fsPath, "venv");
}

function ownProgram(context: ExtensionContext, name: string): string {
  return join(environment(context), WINDOWS ? "Scripts" : "bin", name);
}
