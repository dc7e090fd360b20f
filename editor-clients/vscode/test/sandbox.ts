// A made-up machine in a temporary folder, whose programs are shell scripts.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { TestContext } from "node:test";
import type { Installer } from "../src/installers.ts";
import { OwnCopy } from "../src/own-copy.ts";
import type { Machine } from "../src/programs.ts";

export function sandbox(test: TestContext) {
  const root = mkdtempSync(join(tmpdir(), "shuddho বাংলা "));
  test.after(() => rmSync(root, { recursive: true }));
  const at = (path: string) => join(root, path);
  const write = (path: string, text = "", mode = 0o644) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), text, { mode });
    return at(path);
  };
  const program = (path: string, script = "") => write(path, `#!/bin/sh\n${script}\n`, 0o755);
  const machine: Machine = { platform: "linux", env: { PATH: at("bin") }, home: at("home") };
  const lines: string[] = [];
  const cancelling = new AbortController();
  const job = { machine, log: (line: string) => void lines.push(line), signal: cancelling.signal };
  const wheel = write("wheel/shuddho-1.0-py3-none-any.whl", "first");
  mkdirSync(at("storage"));
  const ownCopy = new OwnCopy(at("storage"), at("wheel"));
  return { at, write, program, machine, job, lines, cancelling, wheel, ownCopy };
}

/** It makes a `shuddho` that runs `server`, and then it runs `afterwards`. */
export function fakeInstaller({ server = "", afterwards = "" } = {}): Installer {
  const makeServer = `cd "$1"; mkdir bin; echo '#!/bin/sh\n${server}' > bin/shuddho; chmod +x bin/shuddho`;
  return (folder) => [["/bin/sh", "-c", `PATH=/bin:/usr/bin\n${makeServer}\n${afterwards}`, "sh", folder]];
}
