// The package as its users get it: packed, and installed in a new project outside the repository.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { ROOT, read } from "./support.js";

const project = mkdtempSync(join(tmpdir(), "niblick-"));
const PROGRAM = 'import { battle } from "niblick"; console.log(battle.fight("J", "E").outcome);';

function run(program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd: project, encoding: "utf8", stdio: "pipe" });
}

before(() => {
  // It is built already, and other tests are using that build.
  const packed = run("npm", "pack", "--ignore-scripts", "--silent", join(ROOT, "bindings/js")).trim();
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", packed);
  cpSync(join(ROOT, "examples"), join(project, "examples"), { recursive: true });
});

after(() => rmSync(project, { recursive: true }));

test("it runs in Node.js", () => {
  assert.equal(run(process.execPath, "--input-type=module", "--eval", PROGRAM), "vikings\n");
});

test("it bundles without a plug-in, into a script that needs nothing of Node.js", () => {
  const bundle = buildSync({ stdin: { contents: PROGRAM, resolveDir: project }, bundle: true, write: false });
  const logged: unknown[] = [];
  const globals = { TextEncoder, TextDecoder, console: { log: (text: unknown) => logged.push(text) } };
  runInNewContext(bundle.outputFiles[0]?.text ?? "", globals);
  assert.deepEqual(logged, ["vikings"]);
});

/** A page's JavaScript blocks as one program, in which `expression; // => value` is an assertion. */
function examples(page: string): string {
  const blocks = Array.from(read(page).matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);
  const program = blocks.join("\n").replace(/^(.+?);\s+\/\/ => (.+)$/gm, "assert.deepEqual($1, $2);");
  assert.ok(program.includes("assert.deepEqual") && !program.includes("// =>"), page);
  return `import assert from "node:assert/strict";\n${program}`;
}

for (const page of ["docs/javascript.md", "bindings/js/README.md"]) {
  test(`the examples of ${page} run, and have the right types`, () => {
    writeFileSync(join(project, "example.js"), examples(page));
    run(process.execPath, "example.js");
    const types = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
    const checks = ["--noEmit", "--strict", "--checkJs", "--module", "nodenext", "--target", "es2022"];
    run(join(ROOT, "node_modules/.bin/tsc"), ...types, ...checks, "example.js");
  });
}
