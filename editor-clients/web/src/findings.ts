// The findings on the text as it is now, and their underlines.

import { type ChangeDesc, type EditorState, Facet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Finding } from "./api";
import { ignored, isIgnored } from "./ignoring";
import { wordBeingTyped } from "./typing";
import { wholeWords } from "./words";

export const setFindings = StateEffect.define<Finding[]>();

const reported = StateField.define<Finding[]>({
  create: () => [],
  update(findings, transaction) {
    for (const effect of transaction.effects) if (effect.is(setFindings)) return effect.value;
    return transaction.docChanged ? carried(findings, transaction.changes, transaction.newDoc) : findings;
  },
});

const shown = Facet.define<Finding, readonly Finding[]>();

export const underlines = [
  reported,
  ignored,
  wordBeingTyped,
  shown.computeN([reported, ignored, wordBeingTyped], (state) => {
    const typed = state.field(wordBeingTyped);
    const isBeingTyped = ({ from, to }: Finding) => typed && from < typed.to && to > typed.from;
    return state.field(reported).filter((finding) => !isBeingTyped(finding) && !isIgnored(state, finding));
  }),
  EditorView.decorations.compute([shown], (state) => Decoration.set(findingsIn(state).map(underline), true)),
];

/** Those that are underlined, in order. */
export function findingsIn(state: EditorState): readonly Finding[] {
  return state.facet(shown);
}

export function findingAt(state: EditorState, offset: number): Finding | undefined {
  return findingsIn(state).findLast(({ from, to }) => from <= offset && offset <= to);
}

/** The findings at their places after the changes, less those whose word was changed. */
export function carried(findings: Finding[], changes: ChangeDesc, doc: Text): Finding[] {
  return findings.flatMap((finding) => {
    const moved = { ...finding, from: changes.mapPos(finding.from, 1), to: changes.mapPos(finding.to, -1) };
    if (!changes.touchesRange(finding.from, finding.to)) return moved;
    // A space or a comma beside the word leaves it as it was, and its underline need not blink.
    const { from, to } = wholeWords(doc, moved);
    const isIntact = from === moved.from && to === moved.to && doc.sliceString(from, to) === finding.word;
    return isIntact ? moved : [];
  });
}

function underline({ from, to, code }: Finding) {
  const attributes = { "aria-invalid": code === "grammar" ? "grammar" : "spelling" };
  return Decoration.mark({ class: `finding ${code}`, attributes }).range(from, to);
}
