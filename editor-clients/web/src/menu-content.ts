// What the menu on a finding holds, and the keys that work in it.

import type { EditorView } from "@codemirror/view";
import { addToDictionary, applyFix, ignore } from "./actions";
import type { Code, Finding } from "./api";
import { directionAt } from "./direction";
import { buttonsIn, element, withIsolatedQuotes } from "./dom";
import { labels } from "./labels";

// The other codes are on words that the dictionary has already.
const ADDABLE: Code[] = ["unknown-word", "nonstandard"];

export function menuContent(view: EditorView, finding: Finding, close: () => void): HTMLElement {
  const { text, direction } = labels();

  function item(kind: string, label: string, act: () => unknown): HTMLElement {
    const button = element("button", { class: kind, role: "menuitem", tabindex: "-1" }, element("bdi", {}, label));
    button.onclick = () => {
      close();
      act();
    };
    return button;
  }

  const fixes = finding.fixes.map((fix) => item("fix", fix || text.removeWord, () => applyFix(view, finding, fix)));
  if (!fixes.length) fixes.push(element("p", { class: "no-fixes", role: "none" }, text.noFixes));
  const others = [item("other", text.ignore, () => ignore(view, finding))];
  if (ADDABLE.includes(finding.code)) others.unshift(item("other", text.addWord, () => addToDictionary(view, finding)));

  const menu = element(
    "div",
    { class: "menu", dir: direction },
    element("p", { id: "menu-title", class: finding.code }, text[finding.code]),
    element("p", { id: "menu-reason", lang: "en", dir: "ltr" }, ...withIsolatedQuotes(finding.message)),
    element(
      "div",
      { role: "menu", "aria-labelledby": "menu-title", "aria-describedby": "menu-reason" },
      element("div", { role: "group", dir: directionAt(view.state.doc, finding.from) }, ...fixes),
      element("div", { role: "group", class: "others" }, ...others),
    ),
  );
  // A press on the reason would otherwise take the focus away from the keys.
  menu.onmousedown = (event) => event.preventDefault();
  menu.onkeydown = (event) => {
    const items = buttonsIn(menu);
    const at = items.findIndex((one) => one === document.activeElement);
    const moves: Record<string, number> = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 };
    const next = moves[event.key];
    if (next !== undefined) items.at(next)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  };
  return menu;
}
