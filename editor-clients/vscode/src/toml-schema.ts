import { type Extension, Uri } from "vscode";

/** Even Better TOML and Tombi read `tomlValidation` from the loaded manifest, and take only an absolute URL. */
export function locateTomlSchema({ packageJSON, extensionUri }: Extension<unknown>): void {
  for (const rule of packageJSON.contributes.tomlValidation) {
    Reflect.set(rule, "url", Uri.joinPath(extensionUri, rule.url).toString());
  }
}
