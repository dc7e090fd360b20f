import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { BadSetting, findLaunch } from "../src/launch.ts";
import { candidates, childEnvironment, inVirtualEnvironment, type Machine } from "../src/programs.ts";
import { programFolders, resolveSetting, toolFolders } from "../src/programs.ts";
import { fakeInstaller, sandbox } from "./sandbox.ts";

test("the PATH wins over pipx's and uv's folders, and those over the extension's own copy", async (t) => {
  const { at, program, machine, ownCopy, job } = sandbox(t);
  Object.assign(machine.env, { PIPX_BIN_DIR: at("pipx"), UV_TOOL_BIN_DIR: at("uv") });
  const find = () => findLaunch(machine, {}, ownCopy);
  assert.equal(await find(), undefined);
  await ownCopy.install(fakeInstaller(), job);
  for (const path of ["bin", "pipx", "uv", "home/.local/bin"].map((folder) => program(`${folder}/shuddho`))) {
    assert.deepEqual(await find(), { command: [path, "server"], isOwnCopy: false });
    rmSync(path);
  }
  assert.deepEqual(await find(), { command: [await ownCopy.program(machine), "server"], isOwnCopy: true });
});

test("a folder or a plain file is not the program", async (t) => {
  const { write, machine, ownCopy } = sandbox(t);
  write("bin/shuddho/__init__.py");
  write("home/.local/bin/shuddho");
  assert.equal(await findLaunch(machine, {}, ownCopy), undefined);
});

test("the settings name the program and its packs", async (t) => {
  const { at, program, machine, ownCopy } = sandbox(t);
  program("bin/shuddho");
  const mine = program("home/mine");
  const launch = await findLaunch(machine, { path: "~/mine", packs: ["/as", "ur"], base: at("project") }, ownCopy);
  assert.deepEqual(launch?.command, [mine, "server", "--pack", "/as", "--pack", at("project/ur")]);
});

for (const settings of [{ path: "/no/such" }, { path: "./shuddho" }, { path: 7 }, { packs: ["ur"] }, { packs: [{}] }]) {
  test(`${JSON.stringify(settings)} is refused, though the PATH has a server`, async (t) => {
    const { program, machine, ownCopy } = sandbox(t);
    program("bin/shuddho");
    await assert.rejects(findLaunch(machine, settings, ownCopy), BadSetting);
  });
}

test("relative folders count neither for the search nor for the child", () => {
  const env = { PATH: ":.:bin:/usr/bin:./node_modules/.bin:", PIPX_BIN_DIR: "pipx", XDG_DATA_HOME: "data" };
  const machine: Machine = { platform: "linux", env, home: "/home/a" };
  assert.deepEqual(programFolders(machine), ["/usr/bin", "/home/a/.local/bin"]);
  assert.deepEqual(childEnvironment(machine), { ...env, PATH: "/usr/bin", PYTHONSAFEPATH: "1" });
});

test("paths on Windows", () => {
  const env = { PATH: '.;C:bin;"C:\\Program Files\\x";', SystemRoot: "C:\\Windows" };
  const machine: Machine = { platform: "win32", env, home: "C:\\Users\\a" };
  assert.deepEqual(candidates(machine, programFolders(machine), ["shuddho"]), [
    "C:\\Program Files\\x\\shuddho.exe",
    "C:\\Users\\a\\.local\\bin\\shuddho.exe",
  ]);
  assert.ok(toolFolders(machine).includes("C:\\Users\\a\\AppData\\Local\\Programs\\Python\\Launcher"));
  assert.equal(inVirtualEnvironment(machine, "C:\\v", "python"), "C:\\v\\Scripts\\python.exe");
  assert.equal(resolveSetting(machine, "~\\s.exe", undefined), "C:\\Users\\a\\s.exe");
});

test("Homebrew is looked in on macOS", () => {
  assert.ok(toolFolders({ platform: "darwin", env: {}, home: "/Users/a" }).includes("/opt/homebrew/bin"));
});
