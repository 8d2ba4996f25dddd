import { homedir } from "node:os";
import { type ExtensionContext, type LogOutputChannel, window } from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  type InitializeParams,
  LanguageClient,
  State,
  WorkDoneProgressCancelNotification,
} from "vscode-languageclient/node";
import { findProgram, offerInstall } from "./install";
import { chosenSettings, LANGUAGES } from "./manifest";
import { ProgressNotifications } from "./progress";
import type { Status, StatusItem } from "./status";

const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];

/** The one server process of this window. */
export class Server {
  private client?: LanguageClient;
  private restarted = Promise.resolve();

  constructor(
    private readonly context: ExtensionContext,
    private readonly output: LogOutputChannel,
    private readonly status: StatusItem,
  ) {}

  /** Restarts run one after another, so that two quick ones cannot leave two servers. */
  restart(): Promise<void> {
    this.restarted = this.restarted
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: unknown) => {
        this.output.error(String(error));
        this.status.show({ state: "stopped" });
      });
    return this.restarted;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) await client.dispose();
  }

  async runAtCursor(action: "generate" | "update" | "file"): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor) return;
    const { line, character } = editor.selection.active;
    const uri = editor.document.uri.toString();
    await this.execute("typegloss.run", { action, uri, position: { line, character } });
  }

  async execute(command: string, ...args: unknown[]): Promise<void> {
    await this.restarted;
    if (!this.client?.isRunning()) await this.restart();
    await this.client?.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
  }

  async sendSettings(): Promise<void> {
    const settings = { typegloss: chosenSettings() };
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }

  private async start(): Promise<void> {
    const command = await findProgram(this.context);
    if (!command) {
      this.status.show({ state: "not found" });
      void offerInstall(this.context, this.output);
      return;
    }
    this.output.info(`Starting ${command}`);
    this.status.show({ state: "loading" });
    this.client = this.clientFor(command);
    await this.client.start();
  }

  private clientFor(command: string): LanguageClient {
    // Outside the workspace, so that no version manager or relative path resolves into it.
    const options = { cwd: homedir() };
    const progress = new ProgressNotifications((token) => {
      void client.sendNotification(WorkDoneProgressCancelNotification.type, { token });
    });
    const client: LanguageClient = new TypeglossClient(
      "typegloss",
      { command, args: ["serve"], options },
      {
        documentSelector: SCHEMES.flatMap((scheme) =>
          LANGUAGES.map((language) => ({ scheme, language })),
        ),
        initializationOptions: chosenSettings,
        outputChannel: this.output,
        middleware: { handleWorkDoneProgress: progress.handle.bind(progress) },
      },
    );
    client.onNotification("typegloss/status", (status: Status) => {
      this.status.show(status);
    });
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Stopped) return;
      progress.closeAll();
      this.status.show({ state: "stopped" });
    });
    return client;
  }
}

/**
 * Asks for the `typegloss/status` notification, and for actions as commands: VS Code applies an
 * action's own edit even to a text that has changed since, but refuses a stale one from a command.
 */
class TypeglossClient extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { typeglossStatus: true, typeglossCommands: true };
  }
}
