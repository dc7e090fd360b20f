// Bundles the page into the Python package. With --verify, it compares and writes nothing.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const { outputFiles = [] } = await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["src/page.ts", "src/page.css", "src/index.html", "src/icon.svg"],
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "../../server/shuddho/web/static",
  banner: { js: "/* Built from editor-clients/web. Holds CodeMirror, under the MIT licence: see NOTICE. */" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome109", "firefox115", "safari16.4"],
  write: !process.argv.includes("--verify"),
});

for (const { path, contents } of outputFiles) {
  if (!existsSync(path) || !readFileSync(path).equals(contents)) {
    console.error(`${path} is not what the sources give: run "npm run build".`);
    process.exitCode = 1;
  }
}
