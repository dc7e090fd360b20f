// Asks about each word as it is finished, and applies a sure fix if the writer has left the word as it was.

import { isolateHistory } from "@codemirror/commands";
import { ChangeSet, type EditorState, MapMode } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { correctionAt, type Finding } from "../api";
import { compositionEnd } from "../composition";
import { carried } from "../findings";
import { isIgnored } from "../ignoring";
import { CORRECTION_EVENT } from "../typing";
import { marks, showCorrection } from "./showing";
import { isAutocorrectOn } from "./switch";
import { replaced, undone, wasUndone } from "./undone";
import { endsWord, typedWordEnd } from "./word-end";

interface Question {
  /** Where the character that ended the word is now. Null once it has been deleted. */
  end: number | null;
  /** Since the text was sent. */
  changes?: ChangeSet;
}

class Correcting {
  private readonly questions = new Set<Question>();

  constructor(private readonly view: EditorView) {}

  update({ transactions }: ViewUpdate): void {
    for (const transaction of transactions) {
      const { changes } = transaction;
      for (const question of this.questions) {
        question.end &&= changes.mapPos(question.end, 1, MapMode.TrackAfter);
        question.changes &&= question.changes.compose(changes);
      }
      const end = isAutocorrectOn() && typedWordEnd(transaction);
      if (!end) continue;
      const question = { end };
      this.questions.add(question);
      void this.settle(question).finally(() => this.questions.delete(question));
    }
  }

  private async settle(question: Question): Promise<void> {
    const { view } = this;
    await compositionEnd(view);
    const { doc } = view.state;
    if (!question.end || !endsWord(doc, question.end)) return;
    question.changes = ChangeSet.empty(doc.length);
    // The check of the same text meets the same trouble, and reports it.
    const answer = await correctionAt(doc.toString(), question.end).catch(() => undefined);
    if (!answer) return;
    await compositionEnd(view);
    const [finding] = carried([answer], question.changes, view.state.doc);
    if (finding && finding.to === question.end && isWelcome(view.state, finding)) correct(view, finding);
  }
}

export const autocorrect = [undone, marks, ViewPlugin.fromClass(Correcting)];

function isWelcome(state: EditorState, finding: Finding): boolean {
  const { from, to } = state.selection.main;
  const isBackInWord = from < finding.to && to > finding.from;
  return isAutocorrectOn() && !isBackInWord && !wasUndone(state, finding.word) && !isIgnored(state, finding);
}

function correct(view: EditorView, { from, to, word, fixes: [fix] }: Finding): void {
  if (!fix) return;
  view.dispatch({
    changes: { from, to, insert: fix },
    effects: replaced.of(word),
    userEvent: CORRECTION_EVENT,
    annotations: isolateHistory.of("full"),
  });
  showCorrection(view, { from, to: from + fix.length }, word);
}
