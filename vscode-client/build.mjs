// Fills dist/: the bundled extension, and the server's sources for the offer to install it.
import { cp, rm } from "node:fs/promises";
import { build } from "esbuild";

const SERVER = ["grammars", "model", "server", "train", "pyproject.toml", "README.md", "LICENSE"];

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
for (const name of SERVER) {
  const filter = (path) => !path.endsWith("__pycache__");
  await cp(`../${name}`, `dist/server/${name}`, { recursive: true, filter });
}
