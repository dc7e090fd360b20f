// The status-bar item.
import { Disposable, languages, StatusBarAlignment, ThemeColor, window } from "vscode";
import { activeDocument } from "./documents.ts";
import { findingsInFile } from "./findings.ts";
import { counted } from "./messages.ts";
import type { Server, State } from "./server.ts";

interface Status {
  text: string;
  meaning: string;
  needsAttention?: boolean;
}

const OFF = "$(circle-slash) Shuddho: off";

export const NOT_RUNNING: Record<Exclude<State, "running">, Status> = {
  disabled: { text: OFF, meaning: "Shuddho is switched off in the settings." },
  starting: { text: "$(loading~spin) Shuddho: starting", meaning: "Shuddho is starting." },
  missing: { text: "$(cloud-download) Shuddho: set up", meaning: "Shuddho is not set up yet.", needsAttention: true },
  stopped: { text: "$(warning) Shuddho: stopped", meaning: "Shuddho has stopped.", needsAttention: true },
};

export function statusOf(server: Server): Status {
  if (server.state !== "running") return NOT_RUNNING[server.state];
  const document = activeDocument();
  if (!document) return { text: "$(book) Shuddho", meaning: "There is nothing to check here." };
  if (server.isSwitchedOff(document)) return { text: OFF, meaning: "Shuddho is switched off for this file." };
  const count = findingsInFile(document).length;
  return count
    ? { text: `$(book) Shuddho: ${count.toLocaleString("en")}`, meaning: `${counted(count, "finding")} in this file.` }
    : { text: "$(check) Shuddho", meaning: "No findings in this file." };
}

export function showStatus(server: Server): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Right);
  item.name = "Shuddho";
  item.command = "shuddho.editor.showMenu";
  const update = () => {
    const { text, meaning, needsAttention } = statusOf(server);
    item.text = text;
    item.tooltip = `${meaning} Click for the menu.`;
    item.accessibilityInformation = { label: `Spelling: ${meaning}`, role: "button" };
    item.backgroundColor = needsAttention ? new ThemeColor("statusBarItem.warningBackground") : undefined;
  };
  update();
  item.show();
  const events = [
    server.onDidChange,
    languages.onDidChangeDiagnostics,
    window.onDidChangeActiveTextEditor,
    window.onDidChangeActiveNotebookEditor,
  ];
  return Disposable.from(item, ...events.map((event) => event(update)));
}
