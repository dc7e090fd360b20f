// Runs one step of an installation.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { childEnvironment, type Machine } from "./programs.ts";

export type Command = [program: string, ...args: string[]];

export interface Job {
  machine: Machine;
  log(line: string): void;
  signal: AbortSignal;
}

/** Settles only once the program has ended, so that its files can be removed. A failure carries its last line. */
export async function run([program, ...args]: Command, cwd: string, { machine, log, signal }: Job): Promise<void> {
  signal.throwIfAborted();
  log(`> ${[program, ...args].join(" ")}`);
  const child = spawn(program, args, { cwd, env: childEnvironment(machine), stdio: "pipe", windowsHide: true });
  // A question, such as pip's for a password, must fail rather than wait.
  child.stdin.end();
  let lastLine = "";
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => {
      log(line);
      lastLine = line.trim() || lastLine;
    });
  }
  const cancel = () => child.kill();
  signal.addEventListener("abort", cancel);
  const [code] = await once(child, "close").finally(() => signal.removeEventListener("abort", cancel));
  signal.throwIfAborted();
  if (code !== 0) throw new Error(lastLine || `${basename(program)} failed`);
}
