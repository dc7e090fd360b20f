import assert from "node:assert/strict";
import { existsSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { findInstaller } from "../src/installers.ts";
import { fakeInstaller, sandbox } from "./sandbox.ts";

test("uv is preferred, then a Python that is new enough, and each installs the wheel by its path", async (t) => {
  const { at, program, job } = sandbox(t);
  const plan = async () => (await findInstaller(at("storage"), job))?.("/v", "/w.whl");
  program("bin/python3", "exit 1");
  assert.equal(await plan(), undefined);
  for (const path of ["bin/python3.15", "home/.local/bin/uv"]) {
    const tool = program(path);
    const [create, install] = (await plan()) ?? [];
    assert.deepEqual([create?.[0], create?.at(-1), install?.at(-1)], [tool, "/v", "/w.whl"]);
  }
});

test("a new wheel outdates the copy, and installing it removes the old one", async (t) => {
  const { machine, job, wheel, ownCopy } = sandbox(t);
  await ownCopy.install(fakeInstaller(), job);
  const old = await ownCopy.program(machine);
  assert.ok(old && !(await ownCopy.isOutdated()));
  writeFileSync(wheel, "second");
  assert.ok(await ownCopy.isOutdated());
  await ownCopy.install(fakeInstaller(), job);
  assert.ok((await ownCopy.program(machine)) && !(await ownCopy.isOutdated()) && !existsSync(old));
});

const FAILURES = {
  "a step that fails": { afterwards: "echo no network >&2; exit 1" },
  "a server that does not run": { server: "echo no network; exit 1" },
};
for (const [name, scripts] of Object.entries(FAILURES)) {
  test(`${name} says why, and leaves all as it was`, async (t) => {
    const { at, machine, job, lines, ownCopy } = sandbox(t);
    const state = async () => [readdirSync(at("storage")), await ownCopy.program(machine)];
    await ownCopy.install(fakeInstaller(), job);
    const before = await state();
    await assert.rejects(ownCopy.install(fakeInstaller(scripts), job), { message: "no network" });
    assert.ok(lines.includes("no network"));
    assert.deepEqual(await state(), before);
  });
}

test("cancelling ends the step and leaves nothing", async (t) => {
  const { at, job, cancelling, ownCopy } = sandbox(t);
  const log = (line: string) => line === "begun" && cancelling.abort();
  const endless = fakeInstaller({ afterwards: "echo begun; exec sleep 600" });
  await assert.rejects(ownCopy.install(endless, { ...job, log }), { name: "AbortError" });
  assert.deepEqual(readdirSync(at("storage")), []);
});

test("what a crash left is never run, and is removed once it is old", async (t) => {
  const { program, write, machine, job, ownCopy } = sandbox(t);
  const old = program("storage/server-old/bin/shuddho");
  const young = program("storage/server-young/bin/shuddho");
  utimesSync(dirname(dirname(old)), 0, 0);
  write("storage/installed.json", '{"fol');
  assert.equal(await ownCopy.program(machine), undefined);
  await ownCopy.install(fakeInstaller(), job);
  assert.deepEqual([old, young].map(existsSync), [false, true]);
});
