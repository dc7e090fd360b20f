// The palette's commands. Their ids start with `shuddho.editor.`, since the server's own are registered as well.
import { commands, type Disposable, ProgressLocation, type TextDocument, window, workspace } from "vscode";
import { activeDocument } from "./documents.ts";
import { goToFinding, wordAtCursor } from "./findings.ts";
import { installWithProgress } from "./installing.ts";
import { showMenu } from "./menu.ts";
import { complain, counted, inform, log, reasonOf, SHOW_LOG } from "./messages.ts";
import type { OwnCopy } from "./own-copy.ts";
import type { Server } from "./server.ts";
import { openSettings } from "./settings.ts";
import { NOT_RUNNING, statusOf } from "./status.ts";

export type CommandName = keyof ReturnType<typeof actions>;

export function registerCommands(server: Server, ownCopy: OwnCopy): Disposable[] {
  return Object.entries(actions(server, ownCopy)).map(([name, action]) =>
    commands.registerCommand(`shuddho.editor.${name}`, async () => {
      try {
        await action();
      } catch (error) {
        complain(`${reasonOf(error)}.`, SHOW_LOG);
      }
    }),
  );
}

function actions(server: Server, ownCopy: OwnCopy) {
  const menu = (): Promise<void> => showMenu(server);
  const whenRunning = (action: () => unknown) => () =>
    server.state === "running" ? action() : inform(NOT_RUNNING[server.state].meaning, { "Show Menu": menu });
  const onDocument = (action: (document: TextDocument) => unknown) =>
    whenRunning(() => {
      const document = activeDocument();
      return document ? action(document) : inform(statusOf(server).meaning);
    });
  const go = (direction: "next" | "previous") =>
    onDocument(async (document) => (await goToFinding(document, direction)) || inform(statusOf(server).meaning));
  return {
    nextFinding: go("next"),
    previousFinding: go("previous"),
    fixAll: onDocument((document) => fixAll(server, document)),
    addWord: onDocument((document) => addWord(server, document)),
    toggleFile: onDocument((document) => server.toggle(document)),
    toggleAutocorrect: onDocument((document) => toggleAutocorrect(server, document)),
    checkWorkspace: whenRunning(() => checkWorkspace(server)),
    restart: () => server.restart(),
    install: async () => (await installWithProgress(ownCopy)) && server.restart(),
    openSettings: () => openSettings(),
    showLog: () => log.show(true),
    showMenu: menu,
  };
}

async function fixAll(server: Server, document: TextDocument): Promise<void> {
  const count = await server.execute<number>("shuddho.fixAll", document.uri.toString());
  if (count) return inform(`Shuddho fixed ${counted(count, "word")}. Undo takes this back.`);
  inform("Shuddho is not sure of any fix here, so nothing was changed.");
}

async function addWord(server: Server, document: TextDocument): Promise<void> {
  const word = await window.showInputBox({
    title: "Add a word to a dictionary",
    prompt: "A word or phrase that is spelt right.",
    value: wordAtCursor(document),
  });
  if (!word?.trim()) return;
  const own = { label: "Your own dictionary", detail: "For everything that you write", id: "user" };
  const project = { label: "The project's dictionary", detail: "For all who work in this folder", id: "project" };
  const dictionary = workspace.workspaceFolders
    ? await window.showQuickPick([own, project], { placeHolder: `Add “${word}” to…` })
    : own;
  if (dictionary) await server.execute("shuddho.addWord", document.uri.toString(), word.trim(), dictionary.id);
}

async function toggleAutocorrect(server: Server, document: TextDocument): Promise<void> {
  const isOn = await server.toggleAutocorrect(document);
  inform(isOn ? "Autocorrect is on. Undo brings a corrected word back." : "Autocorrect is off.");
}

async function checkWorkspace(server: Server): Promise<void> {
  if (!workspace.workspaceFolders) return inform("Open a folder first, and Shuddho can check every file in it.");
  await commands.executeCommand("workbench.panel.markers.view.focus");
  const options = { location: ProgressLocation.Notification, title: "Shuddho is checking the workspace…" };
  await window.withProgress(options, () => server.execute("shuddho.checkWorkspace"));
}
