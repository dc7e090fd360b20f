// The life of the server's process, and what the user is told of it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { EventEmitter, type TextDocument } from "vscode";
import { DidChangeConfigurationNotification, ExecuteCommandRequest } from "vscode-languageclient/node";
import { Client } from "./client.ts";
import { fileKey } from "./documents.ts";
import { INSTALL_AGAIN, offerInstallation, offerUpdate } from "./installing.ts";
import { BadSetting, findLaunch, type Launch } from "./launch.ts";
import { complain, log, reasonOf, SHOW_LOG } from "./messages.ts";
import type { OwnCopy } from "./own-copy.ts";
import { childEnvironment, thisMachine } from "./programs.ts";
import { chosenSettings, isEnabled, launchSettings, openSettings, saveSetting } from "./settings.ts";

export type State = "disabled" | "missing" | "starting" | "running" | "stopped";

/** One try at running the server. Once it is no longer the current one, nothing that befalls it is reported. */
interface Run {
  launch?: Launch;
  process?: ChildProcess;
  client?: Client;
  /** What the command switched it to. The server then heeds the setting no more. */
  autocorrect?: boolean;
}

export class Server {
  readonly #changed = new EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  readonly #ownCopy: OwnCopy;
  readonly #switchedOff = new Set<string>();
  #state: State = "starting";
  #run: Run = {};
  #startedWith = "";

  constructor(ownCopy: OwnCopy) {
    this.#ownCopy = ownCopy;
  }

  get state(): State {
    return this.#state;
  }

  /** While it is running. */
  get client(): Client | undefined {
    return this.#state === "running" ? this.#run.client : undefined;
  }

  async restart(): Promise<void> {
    this.#startedWith = startingConditions();
    const stopping = this.stop(isEnabled() ? "starting" : "disabled");
    const run = this.#run;
    await stopping;
    if (isEnabled()) await this.#start(run).catch((error) => this.#fail(run, error));
  }

  async stop(state: State = "stopped"): Promise<void> {
    const { client, process } = this.#run;
    this.#run = {};
    this.#switchedOff.clear();
    this.#enter(state);
    // The client refuses while it is starting, and logs its own failures.
    await client?.stop().catch(() => {});
    process?.kill("SIGKILL");
  }

  async followSettings(): Promise<void> {
    const { autocorrect } = this.#run;
    const isOverruled = autocorrect !== undefined && autocorrect !== chosenSettings().autocorrect;
    if (isOverruled || startingConditions() !== this.#startedWith) return this.restart();
    // Without values, this makes the server ask for them.
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  async execute<Result>(command: string, ...args: string[]): Promise<Result> {
    const client = this.client;
    if (!client) throw new Error("Shuddho is not running");
    return client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
  }

  isSwitchedOff(document: TextDocument): boolean {
    return this.#switchedOff.has(fileKey(document));
  }

  async toggle(document: TextDocument): Promise<void> {
    const isOn = await this.execute<boolean>("shuddho.toggleFile", document.uri.toString());
    this.#switchedOff[isOn ? "delete" : "add"](fileKey(document));
    this.#changed.fire();
  }

  /** Only the server knows what all the settings files come to, and only a setting lasts. */
  async toggleAutocorrect(document: TextDocument): Promise<boolean> {
    const isOn = await this.execute<boolean>("shuddho.toggleAutocorrect", document.uri.toString());
    this.#run.autocorrect = isOn;
    await saveSetting("autocorrect", isOn);
    return isOn;
  }

  async #start(run: Run): Promise<void> {
    run.launch = await findLaunch(thisMachine, launchSettings(), this.#ownCopy);
    if (run !== this.#run) return;
    if (!run.launch) {
      this.#enter("missing");
      return offerInstallation();
    }
    const [program, ...args] = run.launch.command;
    log.info(`Starting ${run.launch.command.join(" ")}`);
    // Not in the workspace, from which Python could import.
    const options = { cwd: this.#ownCopy.storage, env: childEnvironment(thisMachine), windowsHide: true };
    run.process = spawn(program, args, options);
    run.process.on("exit", (code, signal) => this.#fail(run, `it ended with ${signal ?? `status ${code}`}`));
    await once(run.process, "spawn");
    run.client = new Client(run.process);
    await run.client.start();
    if (run !== this.#run) return;
    this.#enter("running");
    if (run.launch.isOwnCopy && (await this.#ownCopy.isOutdated())) offerUpdate();
  }

  #fail(run: Run, error: unknown): void {
    if (run !== this.#run) return;
    const wasRunning = this.#state === "running";
    void this.stop();
    log.error(`The server failed: ${reasonOf(error)}`);
    const restart = () => this.restart();
    if (wasRunning) {
      complain("Shuddho has stopped, so spelling is not being checked. Your text is untouched.", {
        Restart: restart,
        ...SHOW_LOG,
      });
    } else if (error instanceof BadSetting) {
      complain(`Shuddho could not start: ${error.message}.`, { "Open Settings": () => openSettings("shuddho.server") });
    } else {
      complain(`Shuddho could not start ${run.launch?.command[0] ?? "its checker"}. The log says why.`, {
        ...(run.launch?.isOwnCopy ? INSTALL_AGAIN : { "Try Again": restart }),
        ...SHOW_LOG,
      });
    }
  }

  #enter(state: State): void {
    this.#state = state;
    this.#changed.fire();
  }
}

/** The settings that take effect only at a start. */
function startingConditions(): string {
  const { path, packs, base } = launchSettings();
  return JSON.stringify([isEnabled(), path, packs, path || packs ? base : undefined]);
}
