// Where programs are looked for. Invariant: nothing here depends on the working directory.
import { access, constants, lstat } from "node:fs/promises";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";

export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

export const thisMachine: Machine = { platform: process.platform, env: process.env, home: homedir() };

const pathsOf = (machine: Machine) => (machine.platform === "win32" ? win32 : posix);

/** The PATH, then where pipx and `uv tool` put programs: VS Code often lacks the shell's PATH. */
export function programFolders(machine: Machine): string[] {
  const { env, home } = machine;
  const { join } = pathsOf(machine);
  return absoluteOnly(machine, [
    ...pathFolders(machine),
    env.PIPX_BIN_DIR,
    env.UV_TOOL_BIN_DIR,
    env.XDG_BIN_HOME,
    env.XDG_DATA_HOME && join(env.XDG_DATA_HOME, "..", "bin"),
    join(home, ".local", "bin"),
  ]);
}

/** Those, and where the installers of uv and Python put them without touching the PATH. */
export function toolFolders(machine: Machine): string[] {
  const { env, home, platform } = machine;
  const { join } = pathsOf(machine);
  const local = env.LOCALAPPDATA ?? join(home, "AppData", "Local");
  const folders: Partial<Record<NodeJS.Platform, (string | undefined)[]>> = {
    win32: [join(local, "Programs", "Python", "Launcher"), join(local, "Microsoft", "WindowsApps"), env.SystemRoot],
    darwin: ["/opt/homebrew/bin", "/usr/local/bin"],
  };
  return absoluteOnly(machine, [...programFolders(machine), join(home, ".cargo", "bin"), ...(folders[platform] ?? [])]);
}

/** On Windows only an .exe counts, since a script would need a shell. */
export function candidates(machine: Machine, folders: string[], names: string[]): string[] {
  const ending = machine.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => pathsOf(machine).join(folder, name + ending)));
}

export function inVirtualEnvironment(machine: Machine, folder: string, name: string): string {
  const { join } = pathsOf(machine);
  return machine.platform === "win32" ? join(folder, "Scripts", `${name}.exe`) : join(folder, "bin", name);
}

export async function findProgram(machine: Machine, folders: string[], name: string): Promise<string | undefined> {
  for (const path of candidates(machine, folders, [name])) {
    if (await isProgram(path)) return path;
  }
  return undefined;
}

export async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    // `stat` fails on the aliases of Windows Store programs.
    return !(await lstat(path)).isDirectory();
  } catch {
    return false;
  }
}

/** A path from the settings, which may start with `~`. A relative one means nothing without a `base`. */
export function resolveSetting(machine: Machine, path: string, base: string | undefined): string | undefined {
  const { isAbsolute, join } = pathsOf(machine);
  if (/^~[/\\]/.test(path)) return join(machine.home, path.slice(2));
  return isAbsolute(path) ? path : base && join(base, path);
}

/** For a child process, whose `#!/usr/bin/env python` and imports must not depend on where it runs either. */
export function childEnvironment(machine: Machine): NodeJS.ProcessEnv {
  const others = Object.entries(machine.env).filter(([name]) => name.toUpperCase() !== "PATH");
  const PATH = absoluteOnly(machine, pathFolders(machine)).join(pathsOf(machine).delimiter);
  return { ...Object.fromEntries(others), PATH, PYTHONSAFEPATH: "1" };
}

function pathFolders(machine: Machine): string[] {
  return (machine.env.PATH ?? "").split(pathsOf(machine).delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
}

function absoluteOnly(machine: Machine, folders: (string | undefined)[]): string[] {
  return [...new Set(folders.filter((folder): folder is string => pathsOf(machine).isAbsolute(folder ?? "")))];
}
