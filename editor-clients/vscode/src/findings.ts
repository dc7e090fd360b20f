// Shuddho's own diagnostics, and moving between them.
import type { Diagnostic, Range, TextDocument } from "vscode";
import { commands, languages, Selection, TextEditorRevealType, window } from "vscode";
import { partsOfFile } from "./documents.ts";

export interface Finding {
  document: TextDocument;
  range: Range;
}

// With vowel signs, the hasanta and half-spaces, and without the danda or the Arabic comma.
const WORD = /[\p{L}\p{M}\u200c\u200d]+(?:['’]\p{L}+)?/u;

function isOurs(diagnostic: Diagnostic): boolean {
  return diagnostic.source === "shuddho";
}

/** In the order of the text. */
export function findingsInFile(document: TextDocument): Finding[] {
  return partsOfFile(document).flatMap((part) =>
    languages
      .getDiagnostics(part.uri)
      .filter(isOurs)
      .map(({ range }) => ({ document: part, range }))
      .sort((a, b) => a.range.start.compareTo(b.range.start)),
  );
}

/** Puts the cursor on it and shows its message, going round at the ends of the file. False if the file has none. */
export async function goToFinding(document: TextDocument, direction: "next" | "previous"): Promise<boolean> {
  const parts = partsOfFile(document);
  const editor = window.activeTextEditor;
  const sideOfCursor = ({ document: part, range }: Finding) =>
    parts.indexOf(part) - parts.indexOf(document) || (editor ? range.start.compareTo(editor.selection.active) : 1);
  const findings = findingsInFile(document);
  const target =
    direction === "next"
      ? (findings.find((one) => sideOfCursor(one) > 0) ?? findings[0])
      : (findings.findLast((one) => sideOfCursor(one) < 0) ?? findings.at(-1));
  if (!target) return false;
  // Selecting the word would fill its menu of fixes with VS Code's "Surround With" snippets.
  const selection = new Selection(target.range.start, target.range.start);
  if (editor?.document === target.document) {
    // Showing the document anew would leave a diff editor.
    editor.selection = selection;
    editor.revealRange(target.range, TextEditorRevealType.InCenterIfOutsideViewport);
    await commands.executeCommand("workbench.action.focusActiveEditorGroup");
  } else {
    // `showTextDocument` fails on a Markdown cell that is not being edited.
    await commands.executeCommand("vscode.open", target.document.uri, { selection });
  }
  await commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
  return true;
}

/** The selected text, else the underlined word at the cursor, else any word there. */
export function wordAtCursor(document: TextDocument): string {
  const selection = window.activeTextEditor?.selection;
  if (!selection) return "";
  const underline = findingsInFile(document).find((one) => one.document === document && one.range.contains(selection));
  const word = underline?.range ?? document.getWordRangeAtPosition(selection.active, WORD);
  return document.getText(selection.isEmpty && word ? word : selection).trim();
}
