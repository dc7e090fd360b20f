// A corrected word is marked for a moment, and a screen reader is told of it.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { compositionEnd } from "../composition";
import { byId, element } from "../dom";
import { labels } from "../labels";
import type { Span } from "../words";

const SHOWN_MS = 2500;

const changeMarks = StateEffect.define<Parameters<DecorationSet["update"]>[0]>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { changes, effects }) {
    return effects.reduce((set, effect) => (effect.is(changeMarks) ? set.update(effect.value) : set), old.map(changes));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** `word` is what stood at the span before. */
export function showCorrection(view: EditorView, { from, to }: Span, word: string): void {
  const mark = Decoration.mark({ class: "corrected" });
  view.dispatch({ effects: changeMarks.of({ add: [mark.range(from, to)] }) });
  // A node of its own, so that the same correction twice is heard twice.
  const spoken = element("p", {}, labels().corrected(word, view.state.sliceDoc(from, to)));
  byId("spoken-correction").append(spoken);
  setTimeout(async () => {
    spoken.remove();
    await compositionEnd(view);
    view.dispatch({ effects: changeMarks.of({ filter: (_from, _to, one) => one !== mark }) });
  }, SHOWN_MS);
}
