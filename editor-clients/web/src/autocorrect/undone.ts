// Words whose correction was undone are left alone for as long as the page is open.

import { invertedEffects } from "@codemirror/commands";
import { type EditorState, StateEffect, StateField } from "@codemirror/state";

/** Goes with a correction, and holds the word as it was typed. */
export const replaced = StateEffect.define<string>();
const restored = StateEffect.define<string>();

export const undone = StateField.define<ReadonlySet<string>>({
  create: () => new Set(),
  update(keys, { effects }) {
    const word = effects.find((effect) => effect.is(restored))?.value;
    return word ? new Set(keys).add(keyOf(word)) : keys;
  },
  provide: () =>
    invertedEffects.of(({ effects }) => effects.flatMap((one) => (one.is(replaced) ? restored.of(one.value) : []))),
});

export function wasUndone(state: EditorState, word: string): boolean {
  return state.field(undone).has(keyOf(word));
}

function keyOf(word: string): string {
  return word.normalize().toLowerCase();
}
