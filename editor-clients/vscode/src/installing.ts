// What the user sees of installing the server: the offers, the progress and the outcome.
import { commands, env, ProgressLocation, Uri, window } from "vscode";
import { findInstaller } from "./installers.ts";
import { complain, inform, log, reasonOf, SHOW_LOG } from "./messages.ts";
import type { OwnCopy } from "./own-copy.ts";
import { thisMachine } from "./programs.ts";
import type { Job } from "./run.ts";
import { openSettings } from "./settings.ts";

const install = () => commands.executeCommand("shuddho.editor.install");
const browse = (address: string) => () => env.openExternal(Uri.parse(address));

export const INSTALL_AGAIN = { "Install Again": install };

let isInstalling = false;

export function offerInstallation(): void {
  inform(
    "Shuddho needs to set up its spell checker. This downloads some Python libraries, once, into a folder of its " +
      "own. After that it works offline, and your text never leaves this computer.",
    { Install: install, "I Have It Already": () => openSettings("shuddho.server.path") },
  );
}

export function offerUpdate(): void {
  inform("This version of the Shuddho extension brings a newer spell checker.", { Update: install });
}

/** Whether there is a new copy to start. */
export async function installWithProgress(ownCopy: OwnCopy): Promise<boolean> {
  if (isInstalling) return false;
  isInstalling = true;
  const cancelling = new AbortController();
  const job: Job = { machine: thisMachine, log: (line) => log.info(line), signal: cancelling.signal };
  const options = { location: ProgressLocation.Notification, title: "Installing Shuddho", cancellable: true };
  try {
    return await window.withProgress(options, async (progress, token) => {
      token.onCancellationRequested(() => cancelling.abort());
      progress.report({ message: "this may take a few minutes ([details](command:shuddho.editor.showLog))" });
      const installer = await findInstaller(ownCopy.storage, job);
      job.signal.throwIfAborted();
      if (installer) await ownCopy.install(installer, job);
      else sayWhatToGet();
      return installer !== undefined;
    });
  } catch (error) {
    log.error(`The installation did not finish: ${reasonOf(error)}`);
    if (!job.signal.aborted) {
      const advice = "Check that you are online, then try again.";
      complain(`Shuddho could not be installed, and nothing was changed. ${advice} (${reasonOf(error)})`, {
        "Try Again": install,
        ...SHOW_LOG,
      });
    }
    return false;
  } finally {
    isInstalling = false;
  }
}

function sayWhatToGet(): void {
  const onDebian = process.platform === "linux" ? " On Debian and Ubuntu, Python also needs python3-venv." : "";
  complain(`Shuddho needs Python 3.14 or later, or uv. Install either one, then choose Try Again.${onDebian}`, {
    "Get Python": browse("https://www.python.org/downloads/"),
    "Get uv": browse("https://docs.astral.sh/uv/getting-started/installation/"),
    "Try Again": install,
  });
}
