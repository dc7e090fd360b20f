// Whether autocorrect is on: by the page's switch once it has been used, and until then by the user's settings.

import type { ServerStatus } from "../api";
import { byId } from "../dom";
import { storedAutocorrect } from "../storage";

let choice = storedAutocorrect.load();
let server: ServerStatus = { autocorrect: false, word_ends: [] };

export function isAutocorrectOn(): boolean {
  return choice ? choice === "on" : server.autocorrect;
}

export function wordEnds(): readonly string[] {
  return server.word_ends;
}

export function toggleAutocorrect(): void {
  choice = isAutocorrectOn() ? "off" : "on";
  storedAutocorrect.save(choice);
  showSwitch();
}

export function followServer(status: ServerStatus): void {
  server = status;
  showSwitch();
}

function showSwitch(): void {
  byId("autocorrect").setAttribute("aria-checked", String(isAutocorrectOn()));
}
