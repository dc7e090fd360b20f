// A passing word on what was just done, with a way to take it back.

import { byId, element, withIsolatedQuotes } from "./dom";
import { labels } from "./labels";

const SHOWN_MS = 8000;

let timer = 0;

export function notify(message: string, undo?: () => void): void {
  const notice = element("div", {}, element("span", {}, ...withIsolatedQuotes(message)));
  if (undo) {
    notice.appendChild(element("button", {}, labels().text.undo)).onclick = () => {
      dismissNotice();
      undo();
    };
  }
  byId("notice").replaceChildren(notice);
  clearTimeout(timer);
  timer = setTimeout(dismissNotice, SHOWN_MS);
}

export function dismissNotice(): void {
  byId("notice").replaceChildren();
}
