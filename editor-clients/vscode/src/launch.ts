// Which server to run, and with what arguments.
import type { OwnCopy } from "./own-copy.ts";
import { findProgram, isProgram, type Machine, programFolders, resolveSetting } from "./programs.ts";
import type { Command } from "./run.ts";

export interface LaunchSettings {
  path?: unknown;
  packs?: unknown;
  /** Where relative paths start. Only a trusted workspace gives one. */
  base?: string;
}

export interface Launch {
  command: Command;
  isOwnCopy: boolean;
}

export class BadSetting extends Error {}

/** Undefined if there is no server. One that the settings name is never passed over for another. */
export async function findLaunch(
  machine: Machine,
  { path, packs = [], base }: LaunchSettings,
  ownCopy: OwnCopy,
): Promise<Launch | undefined> {
  const resolve = (key: string, value: unknown) => {
    const resolved = typeof value === "string" && resolveSetting(machine, value, base);
    if (!resolved) throw new BadSetting(`shuddho.server.${key} needs a full path, not ${JSON.stringify(value)}`);
    return resolved;
  };
  const named = path ? resolve("path", path) : undefined;
  if (named && !(await isProgram(named))) {
    throw new BadSetting(`shuddho.server.path names ${named}, which is not a program`);
  }
  const packArguments = [packs ?? []].flat().flatMap((pack) => ["--pack", resolve("packs", pack)]);
  const found = named ?? (await findProgram(machine, programFolders(machine), "shuddho"));
  const program = found ?? (await ownCopy.program(machine));
  return program ? { command: [program, "server", ...packArguments], isOwnCopy: !found } : undefined;
}
