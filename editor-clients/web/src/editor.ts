// CodeMirror, set up for prose. Each behaviour is one extension in the list.

import { history, historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import { Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { autocorrect } from "./autocorrect";
import { checking } from "./checking";
import { paragraphDirections } from "./direction";
import { draft } from "./draft";
import { underlines } from "./findings";
import { labels } from "./labels";
import { menu } from "./menu";
import { status } from "./status";
import { storedDraft } from "./storage";

// Browsers and their add-ons offer all of these through services that are sent the text.
const NO_OUTSIDE_HELP = {
  spellcheck: "false",
  autocorrect: "off",
  autocapitalize: "off",
  writingsuggestions: "false",
  translate: "no",
  "data-gramm": "false",
};

const labelled = new Compartment();

export function createEditor(parent: HTMLElement, more: Extension): EditorView {
  return new EditorView({
    parent,
    doc: storedDraft.load(),
    extensions: [
      EditorView.cspNonce.of(document.querySelector("script")?.nonce ?? ""),
      EditorView.contentAttributes.of(NO_OUTSIDE_HELP),
      EditorView.lineWrapping,
      labelled.of(editorLabels()),
      paragraphDirections,
      history(),
      draft,
      status,
      underlines,
      // Before checking, so that its request does not wait behind that of the whole text.
      autocorrect,
      checking,
      menu,
      keymap.of([{ key: "Enter", run: insertNewline, shift: insertNewline }, ...standardKeymap, ...historyKeymap]),
      more,
    ],
  });
}

export function relabelEditor(view: EditorView): void {
  view.dispatch({ effects: labelled.reconfigure(editorLabels()) });
}

function editorLabels(): Extension {
  const { text } = labels();
  return [
    placeholder(text.placeholder),
    EditorView.contentAttributes.of({ "aria-label": text.editor, "aria-describedby": "keys" }),
  ];
}
