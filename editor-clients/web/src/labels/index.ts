// The page's own words, in the language that was chosen here or in the browser.

import { byId, buttonsIn } from "../dom";
import { storedLanguage } from "../storage";
import { bn } from "./bn";
import { en, type Labels } from "./en";
import { fa } from "./fa";

const LANGUAGES = new Map(Object.entries({ bn, en, fa }));

const wishes = [storedLanguage.load(), ...navigator.languages.map((tag) => tag.replace(/-.*/, ""))];
let language = wishes.find((code) => LANGUAGES.has(code)) ?? "en";

export function labels(): Labels {
  return LANGUAGES.get(language) ?? en;
}

export function chooseLanguage(code: string): void {
  language = code;
  storedLanguage.save(code);
}

/** Fills in each element that names a label: as its text, its hint, or its name where it has no text. */
export function labelPage(): void {
  const { direction } = labels();
  const text: Record<string, string> = labels().text;
  Object.assign(document.documentElement, { lang: language, dir: direction });
  document.title = labels().text.name;
  for (const node of document.querySelectorAll<HTMLElement>("[data-text], [data-label]")) {
    const { dataset } = node;
    if (dataset.text) node.textContent = text[dataset.text] ?? "";
    if (dataset.label) node.setAttribute("aria-label", text[dataset.label] ?? "");
    if (node instanceof HTMLButtonElement) node.title = text[dataset.hint ?? dataset.label ?? ""] ?? "";
  }
  for (const button of buttonsIn(byId("languages"))) {
    button.setAttribute("aria-pressed", String(button.value === language));
  }
}
