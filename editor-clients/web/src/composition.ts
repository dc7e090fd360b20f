import type { EditorView } from "@codemirror/view";

const POLL_MS = 30;

/** Redrawing the line under an input method can end its composition, so whatever redraws waits for this. */
export async function compositionEnd(view: EditorView): Promise<void> {
  while (view.composing) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
