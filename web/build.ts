// Bundles the playground into dist/. With `--serve PORT`, it then serves that folder on loopback.

import { cp, readdir, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build, context } from "esbuild";

const { serve } = parseArgs({ options: { serve: { type: "string" } } }).values;
process.chdir(fileURLToPath(new URL(".", import.meta.url)));
await rm("dist", { recursive: true, force: true });

const options = {
  absWorkingDir: process.cwd(),
  outdir: "dist",
  bundle: true,
  minify: true,
  charset: "utf8",
  target: "es2022",
  metafile: true,
} as const;
const bundler = await context({
  ...options,
  entryPoints: {
    index: "index.html",
    sandbox: "sandbox.html",
    icon: "icon.svg",
    main: "src/main.ts",
    worker: "src/battle/worker.ts",
    referee: "src/judge/referee.ts",
  },
  alias: { niblick: "./src/engines.ts" },
  loader: { ".html": "copy", ".svg": "copy", ".toml": "text", ".wasm": "file", ".woff2": "file" },
  // tree-sitter imports these only in Node.js.
  external: ["fs/promises", "module"],
  // The page and its worker share one download of the engines, and the rest comes when it is wanted.
  splitting: true,
  format: "esm",
});
// The sandbox may fetch nothing, so its script is one file.
const results = [await bundler.rebuild(), await build({ ...options, entryPoints: ["src/judge/runner.ts"] })];
await cp("generated/referee.wasm", "dist/referee.wasm");

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
for (const name of new Set(
  inputs.flatMap((path) => /(?<=node_modules\/)(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
)) {
  const licence = (await readdir(`../node_modules/${name}`)).find((file) => /^licen[cs]e/i.test(file));
  await cp(
    `../node_modules/${name}/${licence}`,
    `dist/licenses/${name.replace("@", "").replace("/", "-")}.txt`,
  );
}

if (serve === undefined) {
  await bundler.dispose();
} else {
  try {
    const { port } = await bundler.serve({ host: "127.0.0.1", port: Number(serve), servedir: "dist" });
    console.log(`The playground is at http://127.0.0.1:${port}/ until you press Ctrl-C.`);
  } catch (error) {
    console.error(`error: ${(error as Error).message}\nChoose another port: scripts/playground --port 0`);
    process.exit(1);
  }
}
