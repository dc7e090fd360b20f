// The word being typed is not underlined until it is finished, or the writer pauses.

import { StateEffect, StateField } from "@codemirror/state";
import { ViewPlugin } from "@codemirror/view";
import { type Span, wholeWords } from "./words";

const PAUSE_MS = 1200;

/** The user event of a correction, which may land while the next word is being typed. */
export const CORRECTION_EVENT = "input.correct";

export const endTyping = StateEffect.define();

const pauseTimer = ViewPlugin.define((view) => {
  let timer = 0;
  function restart(): void {
    clearTimeout(timer);
    timer = setTimeout(() => (view.composing ? restart() : view.dispatch({ effects: endTyping.of(null) })), PAUSE_MS);
  }
  return {
    update(update) {
      if (update.docChanged) restart();
    },
    destroy: () => clearTimeout(timer),
  };
});

export const wordBeingTyped = StateField.define<Span | null>({
  create: () => null,
  update(word, transaction) {
    const goesOn = word && transaction.isUserEvent(CORRECTION_EVENT);
    if (goesOn || transaction.isUserEvent("input.type") || transaction.isUserEvent("delete")) {
      return wholeWords(transaction.newDoc, transaction.newSelection.main);
    }
    const hasMovedOn = transaction.docChanged || transaction.selection;
    return hasMovedOn || transaction.effects.some((effect) => effect.is(endTyping)) ? null : word;
  },
  provide: () => pauseTimer,
});
