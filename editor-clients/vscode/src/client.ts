// The language client, on a server that is already running.
import type { ChildProcess } from "node:child_process";
import { type Position, type TextDocument, type TextEdit, Uri } from "vscode";
import {
  CloseAction,
  DocumentOnTypeFormattingRequest,
  type DynamicFeature,
  ErrorAction,
  LanguageClient,
  Message,
  ShowMessageNotification,
  type StaticFeature,
} from "vscode-languageclient/node";
import { COMMIT_BOX, SELECTOR } from "./documents.ts";
import { log } from "./messages.ts";
import { withoutLinks } from "./plain-text.ts";
import { chosenSettings, SECTION } from "./settings.ts";

export class Client extends LanguageClient {
  constructor(server: ChildProcess) {
    super(SECTION, "Shuddho", async () => server, {
      documentSelector: SELECTOR,
      outputChannel: log,
      middleware: { workspace: { configuration: ({ items }) => items.map(chosenSettings) } },
      connectionOptions: { messageStrategy: { handleMessage: (message, next) => next(defused(message)) } },
      // Whatever goes wrong ends the process, and its owner tells the user once.
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          server.kill();
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
    });
    // Diagnostics are pulled only for documents in a tab or a text editor, and the commit box is in neither.
    const isVisible = this.visibleDocuments.isVisible.bind(this.visibleDocuments);
    this.visibleDocuments.isVisible = (document: TextDocument | Uri) =>
      (document instanceof Uri ? document : document.uri).scheme === COMMIT_BOX || isVisible(document);
  }

  /** VS Code asks only one on-type formatter, so ours would push another aside. */
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    const method = "registrationType" in feature && feature.registrationType.method;
    if (method !== DocumentOnTypeFormattingRequest.method) super.registerFeature(feature);
  }

  endsWord(character: string): boolean {
    const options = this.initializeResult?.capabilities.documentOnTypeFormattingProvider;
    return [options?.firstTriggerCharacter, ...(options?.moreTriggerCharacter ?? [])].includes(character);
  }

  /** The library sends messages in the order of the calls, so the server has every change that was announced. */
  async correction(document: TextDocument, caret: Position, typed: string): Promise<TextEdit | undefined> {
    const edits = await this.sendRequest(DocumentOnTypeFormattingRequest.type, {
      textDocument: this.code2ProtocolConverter.asTextDocumentIdentifier(document),
      position: this.code2ProtocolConverter.asPosition(caret),
      ch: typed,
      options: { tabSize: 4, insertSpaces: true },
    });
    return this.protocol2CodeConverter.asTextEdit(edits?.[0]);
  }

  /** To the log alone: the library's notifications are meant for programmers. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** The server's messages and errors quote file names and settings, and both are shown in notifications. */
function defused(message: Message): Message {
  const isShown = Message.isNotification(message) && message.method === ShowMessageNotification.type.method;
  const shown = isShown ? message.params : Message.isResponse(message) && message.error;
  if (shown && "message" in shown) shown.message = withoutLinks(String(shown.message));
  return message;
}
