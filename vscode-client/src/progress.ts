import { type Progress, ProgressLocation, window } from "vscode";
import type {
  ProgressToken,
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
  WorkDoneProgressReport,
} from "vscode-languageclient/node";

interface Shown {
  bar: Progress<{ message?: string; increment?: number }>;
  percentage: number;
  close: () => void;
}

/** Shows the server's progress as notifications: the usual status bar line has no Cancel button. */
export class ProgressNotifications {
  private readonly shown = new Map<ProgressToken, Shown>();

  constructor(private readonly cancel: (token: ProgressToken) => void) {}

  handle(
    token: ProgressToken,
    value: WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd,
  ): void {
    const shown = this.shown.get(token);
    if (value.kind === "begin") {
      this.begin(token, value.title);
    } else if (value.kind === "end") {
      shown?.close();
      this.shown.delete(token);
    } else if (shown && value.percentage !== undefined) {
      shown.bar.report({ message: value.message, increment: value.percentage - shown.percentage });
      shown.percentage = value.percentage;
    }
  }

  closeAll(): void {
    for (const token of this.shown.keys()) this.handle(token, { kind: "end" });
  }

  private begin(token: ProgressToken, title: string): void {
    const options = { title, location: ProgressLocation.Notification, cancellable: true };
    void window.withProgress(options, (bar, cancellation) => {
      cancellation.onCancellationRequested(() => {
        this.cancel(token);
      });
      return new Promise<void>((close) => this.shown.set(token, { bar, percentage: 0, close }));
    });
  }
}
