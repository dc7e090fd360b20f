// The entry point: joins the editor to the controls round it.

import { redo, undo } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { clear, copy, fixAll, showSample } from "./actions";
import { toggleAutocorrect } from "./autocorrect/switch";
import { display } from "./display";
import { buttonsIn, byId } from "./dom";
import { createEditor, relabelEditor } from "./editor";
import { chooseLanguage, labelPage } from "./labels";
import { closeMenu, goToFinding } from "./menu";
import { dismissNotice } from "./notice";

const ACTIONS: Record<string, (view: EditorView) => unknown> = {
  "fix-all": fixAll,
  previous: (view) => goToFinding(view, -1),
  next: (view) => goToFinding(view, 1),
  undo,
  redo,
  clear,
  copy,
  autocorrect: toggleAutocorrect,
};

labelPage();
const view = createEditor(
  byId("editor"),
  EditorView.updateListener.of(({ state, docChanged, transactions }) => {
    if (docChanged) dismissNotice();
    if (transactions.length) display(state);
  }),
);
display(view.state);
view.focus();

for (const [id, act] of Object.entries(ACTIONS)) {
  byId(id).onclick = () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") act(view);
  };
}
for (const button of buttonsIn(byId("samples"))) button.onclick = () => showSample(view, button.value);
for (const button of buttonsIn(byId("languages"))) {
  button.onclick = () => {
    chooseLanguage(button.value);
    labelPage();
    relabelEditor(view);
    dismissNotice();
  };
}
// A click leaves the focus in the text. On the button, the writer's next space would press it again.
for (const button of buttonsIn(document.body)) {
  button.onmousedown = (event) => {
    if (view.hasFocus) event.preventDefault();
  };
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "F8" || event.isComposing) return;
  event.preventDefault();
  goToFinding(view, event.shiftKey ? -1 : 1);
});
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    // The two arrows go on from the open menu.
    if (target instanceof Element && !target.closest("#editor, #previous, #next")) closeMenu(view);
  });
}
