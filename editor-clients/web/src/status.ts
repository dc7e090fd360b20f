// How the last check went.

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Refusal } from "./api";

export type Status =
  | { kind: "ready"; warnings: string[] }
  | { kind: "busy" | "offline" | "tooLong" }
  | { kind: "failed"; cause: string };

const CONTENT_TOO_LARGE = 413;

export const setStatus = StateEffect.define<Status>();

export const status = StateField.define<Status>({
  create: () => ({ kind: "busy" }),
  update(old, { effects, docChanged, startState }) {
    // "No mistakes" must not be said of a text that was pasted and has not been read yet.
    const isNewText = docChanged && old.kind === "ready" && startState.doc.length === 0;
    return effects.find((effect) => effect.is(setStatus))?.value ?? (isNewText ? { kind: "busy" } : old);
  },
});

export function statusOf(state: EditorState): Status {
  return state.field(status);
}

export function statusOfFailure(error: unknown): Status {
  if (!(error instanceof Refusal)) return { kind: "offline" };
  return error.status === CONTENT_TOO_LARGE ? { kind: "tooLong" } : { kind: "failed", cause: error.message };
}
