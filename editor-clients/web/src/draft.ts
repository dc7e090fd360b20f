// The text outlives a reload of the tab.

import { ViewPlugin } from "@codemirror/view";
import { storedDraft } from "./storage";

const SAVE_DELAY_MS = 500;

export const draft = ViewPlugin.define((view) => {
  const save = () => storedDraft.save(view.state.doc.toString());
  let timer = 0;
  // A phone drops a hidden tab without unloading it.
  document.addEventListener("visibilitychange", save);
  window.addEventListener("beforeunload", (event) => {
    if (!save() && view.state.doc.length) event.preventDefault();
  });
  return {
    update(update) {
      if (!update.docChanged) return;
      clearTimeout(timer);
      timer = setTimeout(save, SAVE_DELAY_MS);
    },
  };
});
