// Which documents are checked, and which of them make up one file.
import { languages, type NotebookDocument, type TextDocument, window, workspace } from "vscode";
import kinds from "./file-kinds.json";

export const COMMIT_BOX = "vscode-scm";

// The server would read a language that it does not know as prose. Other schemes hold logs and old revisions.
export const SELECTOR = [
  { scheme: "untitled" },
  { scheme: "vscode-notebook-cell" },
  { scheme: COMMIT_BOX },
  ...kinds.languageIds.map((language) => ({ scheme: "file", language })),
  { scheme: "file", pattern: `**/{${kinds.globs.join(",")}}` },
];

/** In a notebook, the selected cell, which has no text editor until it is being edited. */
export function activeDocument(): TextDocument | undefined {
  const notebook = window.activeNotebookEditor;
  const cell = notebook?.notebook.getCells(notebook.selection)[0];
  const document = window.activeTextEditor?.document ?? cell?.document;
  return document && languages.match(SELECTOR, document) ? document : undefined;
}

/** All the cells of its notebook, or else itself. */
export function partsOfFile(document: TextDocument): TextDocument[] {
  const cells = notebookOf(document)?.getCells();
  return cells?.map((cell) => cell.document) ?? [document];
}

export function fileKey(document: TextDocument): string {
  return (notebookOf(document) ?? document).uri.toString();
}

function notebookOf(document: TextDocument): NotebookDocument | undefined {
  return workspace.notebookDocuments.find((one) => one.getCells().some((cell) => cell.document === document));
}
