// Asks the server about each word as it is finished, and applies its correction while the writer types on.
import {
  Disposable,
  languages,
  Position,
  type TextDocument,
  type TextDocumentChangeEvent,
  type TextEdit,
  workspace,
} from "vscode";
import { SELECTOR } from "./documents.ts";
import { type Keystroke, onTyping } from "./keystrokes.ts";
import { log, reasonOf } from "./messages.ts";
import type { Server } from "./server.ts";

export class Autocorrect {
  readonly #server: Server;
  readonly #listeners: Disposable;
  /** The ends of the words that are still as they were typed. They take turns, since a correction moves the rest. */
  readonly #waiting = new Set<Keystroke>();
  readonly #composedIn = new WeakSet<TextDocument>();
  #lastTyped: Keystroke | undefined;
  #turn = Promise.resolve();
  #applying: TextEdit | undefined;

  constructor(server: Server) {
    this.#server = server;
    this.#listeners = Disposable.from(
      onTyping(
        (keystroke) => this.#take(keystroke),
        ({ document }) => this.#composedIn.add(document),
      ),
      workspace.onDidChangeTextDocument((event) => this.#follow(event)),
    );
  }

  dispose(): void {
    this.#listeners.dispose();
    this.#waiting.clear();
  }

  #take(typed: Keystroke): void {
    this.#lastTyped = typed;
    if (!this.#server.client?.endsWord(typed.character) || !languages.match(SELECTOR, typed.editor.document)) return;
    this.#waiting.add(typed);
    this.#turn = this.#turn.then(async () => {
      for (const end of this.#waiting) {
        if (end.editor === typed.editor && !(await this.#settle(end).catch(giveUp))) return;
        this.#waiting.delete(end);
      }
    });
  }

  /** False if it has to wait for the next word's end. */
  async #settle(end: Keystroke): Promise<boolean> {
    const { document } = end.editor;
    let fix: TextEdit | undefined;
    let tried: number | undefined;
    // The server and the editor both refuse if a key is pressed meanwhile.
    while (this.#waiting.has(end) && tried !== document.version) {
      tried = document.version;
      fix ??= await this.#server.client?.correction(document, caretAfter(end), end.character);
      if (!fix || !this.#waiting.has(end)) continue;
      if (this.#mayBeComposing(document)) return false;
      if (await this.#apply(end, fix)) break;
    }
    return true;
  }

  /** An edit would garble a composition, whose first character looks typed. None starts with a space or Enter. */
  #mayBeComposing(document: TextDocument): boolean {
    return this.#composedIn.has(document) && this.#lastTyped?.character.trim() !== "";
  }

  async #apply({ editor }: Keystroke, fix: TextEdit): Promise<boolean> {
    this.#applying = fix;
    try {
      const ownUndoStep = { undoStopBefore: true, undoStopAfter: true };
      return await editor.edit((edit) => edit.replace(fix.range, fix.newText), ownUndoStep);
    } finally {
      this.#applying = undefined;
    }
  }

  #follow({ document, contentChanges, reason }: TextDocumentChangeEvent): void {
    for (const { range, rangeOffset, rangeLength, text } of contentChanges) {
      const isOwn = text === this.#applying?.newText && range.isEqual(this.#applying.range);
      if (!isOwn && document === this.#lastTyped?.editor.document) this.#lastTyped = undefined;
      for (const end of this.#waiting) {
        // An input method commits a mark by writing it again.
        const isIntact = rangeOffset > end.offset || (rangeOffset === end.offset && text === end.character);
        if (end.editor.document !== document || (isIntact && !reason)) continue;
        if (isOwn) end.offset += text.length - rangeLength;
        else this.#waiting.delete(end);
      }
    }
  }
}

function giveUp(error: unknown): true {
  log.warn(`Autocorrect failed: ${reasonOf(error)}`);
  return true;
}

function caretAfter({ editor, character, offset }: Keystroke): Position {
  const typedAt = editor.document.positionAt(offset);
  return character === "\n" ? new Position(typedAt.line + 1, 0) : typedAt.translate(0, 1);
}
