// The menu behind the status-bar item. It lists only what can be done now.
import { commands, window, workspace } from "vscode";
import type { CommandName } from "./commands.ts";
import { activeDocument } from "./documents.ts";
import { findingsInFile } from "./findings.ts";
import type { Server } from "./server.ts";
import { statusOf } from "./status.ts";

export async function showMenu(server: Server): Promise<void> {
  const { state } = server;
  const document = state === "running" ? activeDocument() : undefined;
  const isOff = document && server.isSwitchedOff(document);
  const hasFindings = document && findingsInFile(document).length > 0;
  const rows: [isOffered: unknown, label: string, name: CommandName][] = [
    [state === "missing", "$(cloud-download) Install the spell checker", "install"],
    [hasFindings, "$(arrow-down) Go to the next finding", "nextFinding"],
    [hasFindings, "$(arrow-up) Go to the previous finding", "previousFinding"],
    [hasFindings, "$(wand) Apply all the sure fixes", "fixAll"],
    [document && !isOff, "$(add) Add a word to a dictionary", "addWord"],
    [document && !isOff, "$(circle-slash) Switch off for this file", "toggleFile"],
    [isOff, "$(check) Switch on for this file", "toggleFile"],
    [document && !isOff, "$(zap) Switch autocorrect on or off", "toggleAutocorrect"],
    [state === "running" && workspace.workspaceFolders, "$(files) Check all files in the workspace", "checkWorkspace"],
    [state !== "disabled", "$(debug-restart) Restart", "restart"],
    [true, "$(gear) Settings", "openSettings"],
    [true, "$(output) Show the log", "showLog"],
  ];
  const items = rows.filter(([isOffered]) => isOffered).map(([, label, name]) => ({ label, name }));
  const choice = await window.showQuickPick(items, { title: "Shuddho", placeHolder: statusOf(server).meaning });
  // The click took the focus to the status bar, and the writer will want to type on.
  if (document) await commands.executeCommand("workbench.action.focusActiveEditorGroup");
  if (choice) await commands.executeCommand(`shuddho.editor.${choice.name}`);
}
