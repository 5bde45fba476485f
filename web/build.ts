// Bundles the playground into dist/. With `--serve PORT`, it then serves that folder on loopback.

import { cp, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { context } from "esbuild";

const { serve } = parseArgs({ options: { serve: { type: "string" } } }).values;
process.chdir(fileURLToPath(new URL(".", import.meta.url)));
await rm("dist", { recursive: true, force: true });

const bundler = await context({
  absWorkingDir: process.cwd(),
  entryPoints: { index: "index.html", icon: "icon.svg", main: "src/main.ts", worker: "src/battle/worker.ts" },
  loader: { ".html": "copy", ".svg": "copy", ".toml": "text", ".woff2": "file" },
  outdir: "dist",
  bundle: true,
  // The page and its worker share one download of the engines.
  splitting: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  minify: true,
});
await bundler.rebuild();
for (const font of ["@fontsource/young-serif", "@fontsource-variable/instrument-sans"]) {
  const licence = createRequire(import.meta.url)
    .resolve(font)
    .replace(/index\.css$/, "LICENSE");
  await cp(licence, `dist/licenses/${font.split("/")[1]}.txt`);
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
