import type { Text } from "@codemirror/state";

export interface Span {
  from: number;
  to: number;
}

// Vowel signs, the hasanta and the half-space are all inside words.
const LETTER = String.raw`[\p{L}\p{M}\p{N}\u200c\u200d'’]`;
const LETTERS_AT_END = new RegExp(`${LETTER}*$`, "u");
const LETTERS_AT_START = new RegExp(`^${LETTER}*`, "u");
const LONGEST_WORD = 64;

/** The span, with the letters that touch it on either side. */
export function wholeWords(doc: Text, { from, to }: Span): Span {
  const before = LETTERS_AT_END.exec(doc.sliceString(Math.max(0, from - LONGEST_WORD), from));
  const after = LETTERS_AT_START.exec(doc.sliceString(to, to + LONGEST_WORD));
  return { from: from - (before?.[0].length ?? 0), to: to + (after?.[0].length ?? 0) };
}
