// Each paragraph runs in the direction of most of its letters. The browser's own rule goes by the first letter, which
// turns a Persian sentence round if it opens with a Latin name.

import type { Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import { labels } from "./labels";

const RIGHT_TO_LEFT = /(?=\p{L})[\p{sc=Arabic}\p{sc=Hebrew}]/gu;
const SAMPLE_LENGTH = 400;
const LINES_LOOKED_BACK = 20;
const LINES = {
  ltr: Decoration.line({ attributes: { dir: "ltr" } }),
  rtl: Decoration.line({ attributes: { dir: "rtl", lang: "fa" } }),
};

export type Direction = keyof typeof LINES;

export const paragraphDirections = [
  EditorView.perLineTextDirection.of(true),
  ViewPlugin.define(
    (view) => ({
      decorations: decorated(view),
      update({ docChanged, viewportChanged, transactions }) {
        if (docChanged || viewportChanged || transactions.some((one) => one.reconfigured)) {
          this.decorations = decorated(view);
        }
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  ),
];

/** A line without letters goes on as the text above it does, and the first one as the page does. */
export function directionAt(doc: Text, offset: number): Direction {
  const last = doc.lineAt(offset).number;
  for (let number = last; number > Math.max(0, last - LINES_LOOKED_BACK); number--) {
    const sample = doc.line(number).text.slice(0, SAMPLE_LENGTH);
    const letters = sample.match(/\p{L}/gu)?.length;
    if (letters) return 2 * (sample.match(RIGHT_TO_LEFT)?.length ?? 0) >= letters ? "rtl" : "ltr";
  }
  return labels().direction;
}

function decorated({ state, viewportLineBlocks }: EditorView): DecorationSet {
  // The caret's line is drawn even when it is out of sight.
  const starts = new Set(viewportLineBlocks.map((line) => line.from));
  starts.add(state.doc.lineAt(state.selection.main.head).from);
  return Decoration.set(
    [...starts].map((start) => LINES[directionAt(state.doc, start)].range(start)),
    true,
  );
}
