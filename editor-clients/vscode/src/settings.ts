// The `shuddho` section of VS Code's settings.
import { commands, ConfigurationTarget, workspace } from "vscode";
import manifest from "../package.json";
import type { LaunchSettings } from "./launch.ts";

type Table = Record<string, unknown>;

export const SECTION = "shuddho";

const RESTRICTED = manifest.capabilities.untrustedWorkspaces.restrictedConfigurations.map((id) => id.split(".")[1]);

/** Only what someone has set: a default of VS Code's would hide the same key in the user's own shuddho.toml. */
export function chosenSettings(): Table {
  const { globalValue, workspaceValue } = workspace.getConfiguration().inspect(SECTION) ?? {};
  // VS Code restricts a setting by its full name, and lets `"shuddho.server": { "path": … }` through.
  const allowed = Object.entries(asTable(workspaceValue)).filter(
    ([key]) => workspace.isTrusted || !RESTRICTED.includes(key),
  );
  return merged(asTable(globalValue), Object.fromEntries(allowed));
}

export function launchSettings(): LaunchSettings {
  const { path, packs } = asTable(chosenSettings().server);
  return { path, packs, base: workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined };
}

export function isEnabled(): boolean {
  return chosenSettings().enable !== false;
}

/** As the user's, unless the workspace has a value that would hide it. */
export function saveSetting(key: string, value: unknown): Thenable<void> {
  const section = workspace.getConfiguration(SECTION);
  const isWorkspaces = section.inspect(key)?.workspaceValue !== undefined;
  return section.update(key, value, isWorkspaces ? ConfigurationTarget.Workspace : ConfigurationTarget.Global);
}

export function openSettings(query = `@ext:${manifest.publisher}.${manifest.name}`): Thenable<unknown> {
  return commands.executeCommand("workbench.action.openSettings", query);
}

function merged(under: Table, over: Table): Table {
  const entries = Object.entries(over).map(([key, value]) => [
    key,
    isTable(value) ? merged(asTable(under[key]), value) : value,
  ]);
  return { ...under, ...Object.fromEntries(entries) };
}

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function asTable(value: unknown): Table {
  return isTable(value) ? value : {};
}
