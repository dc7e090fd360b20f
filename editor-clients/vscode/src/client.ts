// The language client, on a server that is already running.
import type { ChildProcess } from "node:child_process";
import { type TextDocument, Uri } from "vscode";
import { CloseAction, ErrorAction, LanguageClient, Message, ShowMessageNotification } from "vscode-languageclient/node";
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
