import { commands, type ExtensionContext, window, workspace } from "vscode";
import { Server } from "./server";
import { StatusItem } from "./status";

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const output = window.createOutputChannel("typegloss", { log: true });
  const status = new StatusItem();
  const running = (server = new Server(context, output, status));
  const handlers = {
    generateComment: () => running.runAtCursor("generate"),
    updateComment: () => running.runAtCursor("update"),
    documentFile: () => running.runAtCursor("file"),
    downloadModel: () => running.execute("typegloss.download"),
    restart: () => running.restart(),
    showOutput: () => {
      output.show();
    },
  };
  context.subscriptions.push(
    output,
    status,
    ...Object.entries(handlers).map(([name, handler]) =>
      commands.registerCommand(`typegloss.${name}`, handler),
    ),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("typegloss.path")) await running.restart();
      else if (change.affectsConfiguration("typegloss")) await running.sendSettings();
    }),
  );
  await running.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
