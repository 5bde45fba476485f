// Takes the manual's pictures of the built page: `CHROMIUM=$(which chromium) npx tsx web/screenshot.ts`.

import { fileURLToPath } from "node:url";
import { openTab, shows, start } from "./test/support.js";

const TRUSTED = `list => list.reduce((runs, item, at) => {
  if (at > 0 && item == list[at - 1]) runs[runs.length - 1]++
  else runs.push(1)
  return runs
}, [])`;

const path = (name: string) => fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url));
const { visit, stop } = await start();
await visit({ viewport: { width: 1240, height: 860 }, deviceScaleFactor: 1.5 }, async (page) => {
  await page.screenshot({ path: path("playground") });
  await openTab(page, "judge");
  await page.locator("#reference .cm-content").fill(TRUSTED);
  await shows(page, "#judge-answer", "Wrong on");
  await page.screenshot({ path: path("playground-judge") });
});
await stop();
