// What the buttons and the menu do.

import { isolateHistory, selectAll, undo } from "@codemirror/commands";
import type { ChangeSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { addWord, type Finding, Refusal, removeWord } from "./api";
import { recheck } from "./checking";
import { findingsIn } from "./findings";
import { setIgnored } from "./ignoring";
import { labels } from "./labels";
import { notify } from "./notice";
import samples from "./samples.json";
import { statusOf } from "./status";
import { endTyping } from "./typing";

const SAMPLES = new Map(Object.entries(samples));

export function applyFix(view: EditorView, { from, to }: Finding, fix: string): void {
  edit(view, { from, to, insert: fix }, from + fix.length);
}

export async function fixAll(view: EditorView): Promise<void> {
  // Whether a fix is sure depends on its sentence, which may have changed since the last answer.
  await recheck(view);
  if (statusOf(view.state).kind !== "ready") return;
  view.dispatch({ effects: endTyping.of(null) });
  const findings = findingsIn(view.state);
  const fixes = findings.filter((one) => one.isSure).map(({ from, to, fixes }) => ({ from, to, insert: fixes[0] }));
  if (fixes.length) edit(view, fixes);
  const { doc } = view.state;
  await recheck(view);
  // After a further edit, the notice's Undo would take back that edit instead.
  const takeBack = fixes.length && view.state.doc === doc ? () => undo(view) : undefined;
  notify(`${labels().fixed(fixes.length)} ${labels().left(findingsIn(view.state).length)}`, takeBack);
}

export function ignore(view: EditorView, finding: Finding): void {
  const set = (isIgnored: boolean) => view.dispatch({ effects: setIgnored.of({ finding, isIgnored }) });
  set(true);
  notify(labels().ignored(finding.word), () => set(false));
}

export async function addToDictionary(view: EditorView, finding: Finding): Promise<void> {
  const word = finding.word.replace(/\s+/g, " ");
  const takeBack = () => removeWord(word).then(() => recheck(view), complain);
  try {
    const { changed } = await addWord(word);
    notify(labels().added(word), changed ? takeBack : undefined);
  } catch (error) {
    complain(error);
  }
  await recheck(view);
}

export async function copy(view: EditorView): Promise<void> {
  try {
    await navigator.clipboard.writeText(view.state.doc.toString());
    notify(labels().text.copied);
  } catch {
    selectAll(view);
    view.focus();
    notify(labels().text.notCopied);
  }
}

export function clear(view: EditorView): void {
  edit(view, { from: 0, to: view.state.doc.length });
  view.focus();
  notify(labels().text.cleared, () => undo(view));
}

/** It takes the place of another sample, but goes below the writer's own text. */
export function showSample(view: EditorView, name: string): void {
  const text = view.state.doc.toString();
  const isOwn = text.trim() !== "" && ![...SAMPLES.values()].includes(text);
  const from = isOwn ? text.length : 0;
  const insert = (isOwn ? "\n\n" : "") + SAMPLES.get(name);
  edit(view, { from, to: text.length, insert }, from + insert.length);
}

/** One step of undo, however many changes it has and however soon typing follows. */
function edit(view: EditorView, changes: ChangeSpec, caret?: number): void {
  const selection = caret === undefined ? undefined : { anchor: caret };
  view.dispatch({ changes, selection, scrollIntoView: !!selection, annotations: isolateHistory.of("full") });
}

function complain(error: unknown): void {
  const { failed, offline } = labels().text;
  notify(error instanceof Refusal ? `${failed} ${error.message}` : offline);
}
