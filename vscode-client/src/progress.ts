import { type Progress, ProgressLocation, window } from "vscode";
import type {
  ProgressToken,
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
  WorkDoneProgressReport,
} from "vscode-languageclient/node";

const QUICK_MILLISECONDS = 400; // work that ends sooner is never shown

interface Work {
  bar?: Progress<{ increment: number }>;
  percentage: number;
  close: () => void;
}

/** Shows the server's progress as notifications: the usual status bar line has no Cancel button. */
export class ProgressNotifications {
  private readonly running = new Map<ProgressToken, Work>();

  constructor(private readonly cancel: (token: ProgressToken) => void) {}

  handle(
    token: ProgressToken,
    value: WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd,
  ): void {
    const work = this.running.get(token);
    if (value.kind === "begin") {
      this.running.set(token, { percentage: 0, close: () => undefined });
      setTimeout(this.show.bind(this, token, value.title), QUICK_MILLISECONDS);
    } else if (value.kind === "end") {
      work?.close();
      this.running.delete(token);
    } else if (work && value.percentage !== undefined) {
      work.bar?.report({ increment: value.percentage - work.percentage });
      work.percentage = value.percentage;
    }
  }

  closeAll(): void {
    for (const token of this.running.keys()) this.handle(token, { kind: "end" });
  }

  private show(token: ProgressToken, title: string): void {
    const work = this.running.get(token);
    if (!work) return;
    const options = { title, location: ProgressLocation.Notification, cancellable: true };
    const closed = new Promise<void>((resolve) => (work.close = resolve));
    void window.withProgress(options, (bar, cancellation) => {
      cancellation.onCancellationRequested(this.cancel.bind(this, token));
      work.bar = bar;
      bar.report({ increment: work.percentage });
      return closed;
    });
  }
}
