// Keeps the findings up with the text: one request at a time, and the next as soon as it is answered.

import { ChangeSet } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { check, ping } from "./api";
import { followServer } from "./autocorrect/switch";
import { compositionEnd } from "./composition";
import { carried, setFindings } from "./findings";
import { setStatus, statusOf, statusOfFailure } from "./status";

const HEARTBEAT_MS = 2000;
// Past this, a request is slow: the page says so, and an edit drops it. The server keeps what it had done.
const PATIENCE_MS = 400;

interface Request {
  changesSince: ChangeSet;
  abort: AbortController;
  isSlow: boolean;
}

class Checking {
  private request: Request | null = null;
  private running: Promise<void> | null = null;
  private isStale = false;

  constructor(private readonly view: EditorView) {
    void this.recheck();
    void this.heartbeat();
    setInterval(() => document.hidden || void this.heartbeat(), HEARTBEAT_MS);
    // Another program may have changed the dictionary meanwhile.
    window.addEventListener("focus", () => void this.recheck());
  }

  update(update: ViewUpdate): void {
    if (!update.docChanged) return;
    if (this.request) this.request.changesSince = this.request.changesSince.compose(update.changes);
    if (this.request?.isSlow) this.request.abort.abort();
    void this.recheck();
  }

  /** Resolves once the findings are those of the present text, or the status says why they are not. */
  recheck(): Promise<void> {
    this.isStale = true;
    return (this.running ??= this.catchUp());
  }

  private async catchUp(): Promise<void> {
    try {
      while (this.isStale) {
        await compositionEnd(this.view);
        this.isStale = false;
        await this.checkOnce();
      }
    } finally {
      this.running = null;
    }
  }

  private async checkOnce(): Promise<void> {
    const { view } = this;
    const { doc } = view.state;
    const request = { changesSince: ChangeSet.empty(doc.length), abort: new AbortController(), isSlow: false };
    this.request = request;
    const timer = setTimeout(() => {
      request.isSlow = true;
      if (statusOf(view.state).kind === "ready") view.dispatch({ effects: setStatus.of({ kind: "busy" }) });
      if (!request.changesSince.empty) request.abort.abort();
    }, PATIENCE_MS);
    try {
      const answer = await check(doc.toString(), request.abort.signal).finally(() => clearTimeout(timer));
      await compositionEnd(view);
      const findings = carried(answer.findings, request.changesSince, view.state.doc);
      const status = setStatus.of({ kind: "ready", warnings: answer.warnings });
      view.dispatch({ effects: [setFindings.of(findings), status] });
    } catch (error) {
      if (!request.abort.signal.aborted) view.dispatch({ effects: setStatus.of(statusOfFailure(error)) });
    } finally {
      this.request = null;
    }
  }

  private async heartbeat(): Promise<void> {
    const answer = await ping().catch(() => null);
    if (answer) followServer(answer);
    const isUp = answer !== null;
    const wasUp = statusOf(this.view.state).kind !== "offline";
    if (isUp && !wasUp) void this.recheck();
    if (wasUp && !isUp) this.view.dispatch({ effects: setStatus.of({ kind: "offline" }) });
  }
}

export const checking = ViewPlugin.fromClass(Checking);

export async function recheck(view: EditorView): Promise<void> {
  await view.plugin(checking)?.recheck();
}
