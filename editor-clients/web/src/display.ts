// Shows the editor's state round it: the count, any trouble, and which buttons can act.

import { redoDepth, undoDepth } from "@codemirror/commands";
import type { EditorState } from "@codemirror/state";
import { byId, element, withIsolatedQuotes } from "./dom";
import { findingsIn } from "./findings";
import { labels } from "./labels";
import { type Status, statusOf } from "./status";

// A screen reader hears the count once it has settled, and not at each keystroke.
const SPEAK_DELAY_MS = 1500;

let speakTimer = 0;

export function display(state: EditorState): void {
  const status = statusOf(state);
  const count = findingsIn(state).length;
  const hasText = state.doc.length > 0;
  const isChecked = status.kind === "ready" || status.kind === "busy";
  const canAct = {
    "fix-all": count > 0 && isChecked,
    previous: count > 0,
    next: count > 0,
    undo: undoDepth(state) > 0,
    redo: redoDepth(state) > 0,
    clear: hasText,
    copy: hasText,
  };
  // A button that is really disabled would drop the keyboard's focus.
  for (const [id, can] of Object.entries(canAct)) byId(id).setAttribute("aria-disabled", String(!can));

  const summary = hasText ? summaryOf(status, count) : "";
  fill("count", summary);
  byId("count").classList.toggle("clean", summary === labels().text.clean);
  fill("trouble", ...troubleOf(status));
  clearTimeout(speakTimer);
  speakTimer = setTimeout(() => fill("spoken-count", summary), SPEAK_DELAY_MS);
}

function summaryOf({ kind }: Status, count: number): string {
  const { text, findings } = labels();
  if (kind === "ready") return count ? findings(count) : text.clean;
  return kind === "busy" ? text.busy : text.unchecked;
}

function troubleOf(status: Status): (Node | string)[] {
  const { text } = labels();
  const withCause = (label: string, cause: string) => [`${label} `, element("bdi", { lang: "en" }, cause)];
  switch (status.kind) {
    case "busy":
      return [];
    case "ready":
      return status.warnings.length ? withCause(text.warning, status.warnings.join("; ")) : [];
    case "failed":
      return withCause(text.failed, status.cause);
    default:
      return withIsolatedQuotes(text[status.kind]);
  }
}

/** Only if the text is new, since a live region is read out whenever it is touched. */
function fill(id: string, ...children: (Node | string)[]): void {
  const content = element("span", {}, ...children);
  if (byId(id).textContent !== content.textContent) byId(id).replaceChildren(...content.childNodes);
}
