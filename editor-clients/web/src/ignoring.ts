// Findings that the writer has waved away, for as long as the tab is open.

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Finding } from "./api";
import { storedIgnored } from "./storage";

export const setIgnored = StateEffect.define<{ finding: Finding; isIgnored: boolean }>();

export const ignored = StateField.define<ReadonlySet<string>>({
  create: () => new Set(storedIgnored.load().split("\n")),
  update(keys, transaction) {
    const change = transaction.effects.find((effect) => effect.is(setIgnored))?.value;
    if (!change) return keys;
    const changed = new Set(keys);
    changed[change.isIgnored ? "add" : "delete"](keyOf(change.finding));
    return changed;
  },
  provide: (field) =>
    EditorView.updateListener.of(({ startState, state }) => {
      if (state.field(field) !== startState.field(field)) storedIgnored.save([...state.field(field)].join("\n"));
    }),
});

export function isIgnored(state: EditorState, finding: Finding): boolean {
  return state.field(ignored).has(keyOf(finding));
}

function keyOf({ code, word }: Finding): string {
  return `${code} ${word.normalize().replace(/\s+/g, " ")}`;
}
