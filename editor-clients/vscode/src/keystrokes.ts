// Tells a keystroke and an input method's composition from any other change, which VS Code does not say outright.
import {
  Disposable,
  type Position,
  type TextDocumentContentChangeEvent,
  type TextEditor,
  TextEditorSelectionChangeKind,
  window,
  workspace,
} from "vscode";

export interface Keystroke {
  editor: TextEditor;
  /** A line feed for Enter, whatever the file's line ends are. */
  character: string;
  offset: number;
}

// Enter may bring an indent, a comment's mark, and a line for a closing bracket.
const ENTER = /^\r?\n[^\p{L}\p{N}]*$/u;

/** Typing is a change at the only caret, which then moves, and not by the mouse or a command. */
export function onTyping(typed: (keystroke: Keystroke) => void, composed: (editor: TextEditor) => void): Disposable {
  let latest: { editor: TextEditor; change: TextDocumentContentChangeEvent; caret: Position } | undefined;
  return Disposable.from(
    workspace.onDidChangeTextDocument(({ document, contentChanges: [change, ...others], reason }) => {
      const editor = window.activeTextEditor;
      if (!change || editor?.document !== document) return;
      // The caret has not moved yet.
      const caret = editor.selection.active;
      latest = reason || others.length || !hasOneCaret(editor) ? undefined : { editor, change, caret };
    }),
    window.onDidChangeTextEditorSelection(({ textEditor: editor, kind }) => {
      if (editor !== latest?.editor) return;
      const { change, caret } = latest;
      latest = undefined;
      // A key that adds a line or scrolls the view is reported with no kind.
      const mayBeKeyboard = kind === undefined || kind === TextEditorSelectionChangeKind.Keyboard;
      if (!mayBeKeyboard || !hasOneCaret(editor) || !change.text) return;
      const { range, text, rangeOffset: offset, rangeLength } = change;
      if (!range.isEmpty && range.end.isEqual(caret)) return composed(editor);
      if (!range.start.isEqual(caret)) return;
      if (ENTER.test(text)) typed({ editor, character: "\n", offset });
      // A closing bracket is typed over the one that the editor supplied.
      else if (text.length === 1 && rangeLength <= 1) typed({ editor, character: text, offset });
    }),
  );
}

function hasOneCaret(editor: TextEditor): boolean {
  return editor.selections.length === 1 && editor.selection.isEmpty;
}
