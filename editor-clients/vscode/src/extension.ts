// The entry point.
import { mkdir } from "node:fs/promises";
import { type ExtensionContext, workspace } from "vscode";
import { Autocorrect } from "./autocorrect.ts";
import { registerCommands } from "./commands.ts";
import { OwnCopy } from "./own-copy.ts";
import { Server } from "./server.ts";
import { SECTION } from "./settings.ts";
import { showStatus } from "./status.ts";
import { locateTomlSchema } from "./toml-schema.ts";

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  locateTomlSchema(context.extension);
  const ownCopy = new OwnCopy(context.globalStorageUri.fsPath, context.asAbsolutePath("wheel"));
  await mkdir(ownCopy.storage, { recursive: true });
  const server = (running = new Server(ownCopy));
  context.subscriptions.push(
    ...registerCommands(server, ownCopy),
    showStatus(server),
    new Autocorrect(server),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SECTION) && server.followSettings()),
    workspace.onDidGrantWorkspaceTrust(() => server.followSettings()),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
