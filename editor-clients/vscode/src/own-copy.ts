// The copy of the server that the extension installs for itself, from the wheel that it carries.
//
// Invariant: a copy counts only once the record names it, and the record is replaced in one step.
// A virtual environment cannot be moved, so each installation has a new folder.
import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Installer } from "./installers.ts";
import { inVirtualEnvironment, isProgram, type Machine } from "./programs.ts";
import { type Job, run } from "./run.ts";

interface Installed {
  folder: string;
  wheelDigest: string;
}

const RECORD = "installed.json";
const PREFIX = "server-";
const ONE_DAY = 24 * 60 * 60 * 1000;

export class OwnCopy {
  readonly storage: string;
  readonly #wheelFolder: string;

  constructor(storage: string, wheelFolder: string) {
    this.storage = storage;
    this.#wheelFolder = wheelFolder;
  }

  async program(machine: Machine): Promise<string | undefined> {
    const installed = await this.#installed();
    const path = installed && inVirtualEnvironment(machine, join(this.storage, installed.folder), "shuddho");
    return path && (await isProgram(path)) ? path : undefined;
  }

  /** By content, since two builds can have one version number. */
  async isOutdated(): Promise<boolean> {
    return (await this.#installed())?.wheelDigest !== (await digestOf(await this.#wheel()));
  }

  /** If it fails or is cancelled, the copy from before stays as it was. */
  async install(installer: Installer, job: Job): Promise<void> {
    const wheel = await this.#wheel();
    const previous = await this.#installed();
    const folder = await mkdtemp(join(this.storage, PREFIX));
    try {
      for (const command of installer(folder, wheel)) await run(command, this.storage, job);
      await run([inVirtualEnvironment(job.machine, folder, "shuddho"), "--version"], this.storage, job);
      const installed: Installed = { folder: basename(folder), wheelDigest: await digestOf(wheel) };
      await writeFile(join(folder, RECORD), JSON.stringify(installed));
      await rename(join(folder, RECORD), join(this.storage, RECORD));
    } catch (error) {
      await remove(folder, job);
      throw error;
    }
    for (const name of await readdir(this.storage)) {
      if (!name.startsWith(PREFIX) || name === basename(folder)) continue;
      const path = join(this.storage, name);
      if (name === previous?.folder || (await isAbandoned(path))) await remove(path, job);
    }
  }

  async #wheel(): Promise<string> {
    const name = (await readdir(this.#wheelFolder)).find((one) => one.endsWith(".whl"));
    if (!name) throw new Error("this build of the extension carries no wheel");
    return join(this.#wheelFolder, name);
  }

  async #installed(): Promise<Installed | undefined> {
    try {
      const installed = JSON.parse(await readFile(join(this.storage, RECORD), "utf8"));
      return typeof installed.folder === "string" ? installed : undefined;
    } catch {
      return undefined;
    }
  }
}

async function digestOf(file: string): Promise<string> {
  return createHash("sha256")
    .update(await readFile(file))
    .digest("hex");
}

/** A young folder may be another window's installation, still under way. */
function isAbandoned(folder: string): Promise<boolean> {
  return stat(folder).then(
    ({ mtimeMs }) => Date.now() - mtimeMs > ONE_DAY,
    () => false,
  );
}

/** Windows will not remove a program that is running. A later installation tries again. */
async function remove(folder: string, job: Job): Promise<void> {
  await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((error) => job.log(String(error)));
}
