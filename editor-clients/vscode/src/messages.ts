// Notifications, and the log behind them.
import { window } from "vscode";
import { withoutLinks } from "./plain-text.ts";

type Buttons = Record<string, () => unknown>;
type Show = (message: string, ...buttons: string[]) => Thenable<string | undefined>;

export const log = window.createOutputChannel("Shuddho", { log: true });
export const SHOW_LOG: Buttons = { "Show Log": () => log.show(true) };

/** These return at once, since a notification may never be answered. */
export const inform = notifier(window.showInformationMessage);
export const complain = notifier(window.showErrorMessage);

export function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function notifier(show: Show) {
  return (message: string, buttons: Buttons = {}): void => {
    void show(withoutLinks(message), ...Object.keys(buttons)).then((choice) => choice && buttons[choice]?.());
  };
}
