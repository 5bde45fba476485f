// The page's reports are held equal to those of the command that the page shows.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { BINARY, read } from "../../bindings/js/test/support.js";
import { CLIPBOARD, copied, follow, press, shows, start, v1 } from "./support.js";

const { visit, stop } = await start();
const folder = mkdtempSync(join(tmpdir(), "niblick-"));
after(async () => {
  rmSync(folder, { recursive: true });
  await stop();
});

/** Keeps the last report that the referee's worker has sent. */
const LISTEN = `Worker = class extends Worker {
  constructor(...all) {
    super(...all);
    this.addEventListener("message", ({ data }) => { window.report = data.result?.report ?? window.report });
  }
}`;

const tests = read("examples/golf/tests.txt");
const RUNS = "l=>l.reduce((r,x,i)=>(i&&x==l[i-1]?r[r.length-1]++:r.push(1),r),[])";
const STRAIGHT = "n=>[...Array(n)].map((_,i)=>' '.repeat(i)+'\\\\')";

const STATEMENT = `Given an array nums, return its greatest value.

Example 1:

Input: nums = [1,5,2]
Output: 5

Example 2:

Input: nums = [7]
Output: 7

Constraints:

1 <= nums.length <= 20
0 <= nums[i] <= 100`;

/** Right on its first 900 boards, so that its failure shows one of the realistic games that come late in a run. */
const TIRING = `n=0;f=b=>{
  r=b.split("\\n");roads={};best=0;won=new Set
  c=(y,x,o)=>[y,4*x+2*(r[y].length>r[o].length)]
  r.forEach((row,y)=>[...row].forEach((p,x)=>p!="_"&&x%2+y%2&&
    (roads[p]??=[]).push((y%2?[c(y-1,x,y+1),c(y+1,x,y-1)]:[[y,x-1],[y,x+1]]).map(String))))
  walk=(p,at,left,length)=>{
    if(length>best)best=length,won.clear()
    if(length==best)won.add(p)
    if(length&&!("_"+p).includes(at.split(",").reduce((t,i)=>t[i],r)))return
    for(const road of left)if(road.includes(at))walk(p,road[+(road[0]==at)],left.filter(o=>o!=road),length+1)
  }
  for(p in roads)for(at of new Set(roads[p].flat()))walk(p,at,roads[p],0)
  return++n>900?"Z 1":[...[...won].sort(),best]
}`;

/** Each run's verdict and its fields. Without code, it is the page's example. */
const TRIALS: [verdict: string, fields: Record<string, string>][] = [
  ["wrong", { challenge: "road", seed: "18446744073709551615" }],
  ["wrong", { challenge: "road", code: TIRING }],
  ["wrong", { challenge: "battle", seed: "7", beyond: "on" }],
  ["wrong", { challenge: "battle", verdicts: "1,0", code: "v=>s=>+(v.length>s.length)" }],
  ["biased", { challenge: "lightning", cases: "60", code: STRAIGHT }],
  ["wrong", { challenge: "lightning", code: "n=>'\\\\\\n'.repeat(n)" }],
  ["pass", { tests, code: `const runs = ${RUNS}\nlet unused = 1\n` }],
  ["wrong", { tests: "1 -> 1\n2 -> 2", code: "t=0;f=n=>t+=n" }],
  ["crash", { tests, code: "l=>l.a.b" }],
  ["timeout", { tests: "1 -> 1", timeout: "0.2", code: "n=>{for(;;);}" }],
  ["output-limit", { tests: "1 -> 1", code: "n=>{for(;;)console.log('x'.repeat(1e6))}" }],
  ["pass", { tests: `1 -> ${"x".repeat(100_000)}`, code: "n=>console.log('x'.repeat(1e5))" }],
  ["pass", { tests: "'ab' -> [97, 98]\n'c' -> [99]", code: "s=>console.log([...Buffer(s)])" }],
  ["pass", { tests: "2, 70 -> 1180591620717411303424\n3, 2 -> 9", code: "a=>b=>a**b+0n" }],
  ["pass", { tests: "Truthy\n2\n4\nFalsy\n1\n3", code: "function(n){return~n&1}" }],
  ["pass", { tests: "1 ; [0.5, 1]", separator: ";", unordered: "on", tolerance: "0.1", code: "n=>[n,.52]" }],
  ["wrong", { tests: "1 -> 0.333333\n2 -> 0.666667", tolerance: "0", code: "n=>n/3" }],
  ["pass", { tests: "5, 2 -> 3\n9, 1 -> 8\n4, 7 -> -3", code: "b=>a=>a-b" }],
  ["pass", { tests: "1 -> YES\n2 -> Maybe", "ignore-case": "on", code: "n=>n<2?'yes':'maybe'" }],
  ["pass", { tests: "1 -> 1\n2 -> 4\n3 -> 9\n4 -> 16", allow: "index", code: "n=>++n*n" }],
  ["pass", { tests: "2 -> 3\n4 -> 5", code: "n=>(console.table([n]),name=n,location=1,name+location)" }],
  ["pass", { tests: "2 -> undefined", code: "n=>[typeof name,typeof self,typeof close].sort()[0]" }],
  ["pass", { tests, cases: "50", code: RUNS, reference: `f=${RUNS}\nconsole.log(f([1]))` }],
  ["wrong", { tests: "1 -> 2\n3 -> 6", shape: "0..500", code: "n=>n%400*2", reference: "n=>n*2" }],
  ["crash", { statement: STATEMENT, tests: "", code: "l=>l.length>9?l.a.b:Math.max(...l)" }],
  ["pass", { tests, seed: "3", cases: "200", code: `f=${RUNS}`, reference: `f=${RUNS}` }],
  [
    "wrong",
    {
      tests,
      seed: "5",
      "within-samples": "on",
      code: RUNS.replace("x==l[i-1]", "x%5==l[i-1]%5"),
      reference: RUNS,
    },
  ],
  ["lead", { tests, code: RUNS.replace("x==l[i-1]", "x%50==l[i-1]%50"), reference: RUNS }],
];

/** What depends on the machine or the JavaScript engine is left out. */
function comparable(json: string): { hint: string | null } {
  const varies = ["seconds", "megabytes", "stderr"];
  return JSON.parse(json, (key, value) => (varies.includes(key) ? undefined : value));
}

test("verdicts, counterexamples, scores and posts are the command line's", (context) =>
  visit({ hash: "#v1/lightning", before: LISTEN, ...CLIPBOARD }, async (page) => {
    for (const [number, [verdict, fields]] of TRIALS.entries()) {
      await context.test(`${verdict}: ${fields.code?.slice(0, 50) ?? fields.challenge}`, async () => {
        const timeout = fields.timeout ?? String(20 + number);
        await follow(page, v1("judge", { ...fields, timeout }));
        await shows(page, "#command", `--timeout ${timeout}`);
        if (fields.code) await press(page, "Run");
        await shows(page, "#judge:not(.stale) #verdict", verdict);

        const code = fields.code ?? (await page.locator("#code .cm-line").allTextContents()).join("\n");
        writeFileSync(join(folder, "answer.js"), code);
        writeFileSync(join(folder, "reference.js"), fields.reference ?? "");
        for (const name of ["tests", "statement", "shape"])
          writeFileSync(join(folder, `${name}.txt`), fields[name] ?? "");
        const command = (await page.textContent("#command"))?.replace(/^niblick/, '"$0"');
        const run = (flags: string) =>
          spawnSync("sh", ["-c", `${command} ${flags}`, BINARY], { cwd: folder, encoding: "utf8" });
        const { stdout, stderr } = run(`${command?.includes("--seed") ? "" : "--seed 1"} --json`);
        assert.ok(stdout, stderr);
        const { hint, ...shown } = comparable(await page.evaluate("JSON.stringify(report)"));
        const { hint: hintWithFlag, ...printed } = comparable(stdout);
        assert.deepEqual(shown, printed);
        // The command line goes on to name a flag.
        assert.equal(hint, hintWithFlag?.slice(0, hint?.length) ?? null);
        if (/^(const|b=>a)/.test(fields.code ?? ""))
          assert.equal(await copied(page, "copy-post"), run("--markdown").stdout);
      });
    }
  }));
