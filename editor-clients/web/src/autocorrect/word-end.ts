// Tells a word that was just finished by typing from text that arrived in any other way.

import { type Text, Transaction } from "@codemirror/state";
import { wordEnds } from "./switch";

/** The offset of the character that was typed to end a word. */
export function typedWordEnd(transaction: Transaction): number | undefined {
  // Keys are not looked at, since phones and input methods name none. Enter is a plain "input".
  if (!transaction.isUserEvent("input.type") && transaction.annotation(Transaction.userEvent) !== "input") return;
  const ends: number[] = [];
  transaction.changes.iterChangedRanges((_fromBefore, _toBefore, from, to) => {
    for (let at = from; at < to && ends.length < 2; at++) if (endsWord(transaction.newDoc, at)) ends.push(at);
  });
  // An input method may commit a word with its space. Several words at once are a phone keyboard's way to paste.
  return ends.length === 1 ? ends[0] : undefined;
}

export function endsWord(doc: Text, offset: number): boolean {
  const isEnding = (at: number) => wordEnds().includes(doc.sliceString(at, at + 1));
  return offset > 0 && isEnding(offset) && !isEnding(offset - 1);
}
