import { StatusBarAlignment, ThemeColor, window } from "vscode";

const STATES = {
  ready: { icon: "comment", tooltip: "Ready" },
  loading: { icon: "loading~spin", tooltip: "Loading the writer" },
  indexing: { icon: "loading~spin", tooltip: "Reading the project's comments, as examples" },
  writing: { icon: "loading~spin", tooltip: "Writing" },
  failed: { icon: "warning", tooltip: "The writer could not be loaded" },
  stopped: { icon: "warning", tooltip: "The server has stopped" },
  "not found": { icon: "warning", tooltip: "The typegloss program was not found" },
};

export interface Status {
  state: keyof typeof STATES;
  writer?: string | null;
}

/** The status bar item. A click lists the extension's commands. */
export class StatusItem {
  private readonly item = window.createStatusBarItem("typegloss", StatusBarAlignment.Right);

  constructor() {
    this.item.name = "typegloss";
    this.item.command = {
      title: "Show commands",
      command: "workbench.action.quickOpen",
      arguments: [">typegloss: "],
    };
  }

  show({ state, writer }: Status): void {
    const { icon, tooltip } = STATES[state];
    const faulty = icon === "warning";
    const words = [writer, state === "ready" ? "" : state].filter(Boolean).join(", ");
    this.item.text = `$(${icon}) typegloss: ${words}`;
    this.item.tooltip = tooltip;
    this.item.backgroundColor = faulty
      ? new ThemeColor("statusBarItem.warningBackground")
      : undefined;
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
