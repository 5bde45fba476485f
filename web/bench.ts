// Times clicks on the built page, replaying real games: `CHROMIUM=$(which chromium) npx tsx web/bench.ts`.

import assert from "node:assert/strict";
import { cases, type RealGame } from "../bindings/js/test/support.js";
import { start } from "./test/support.js";

const { visit, stop } = await start();
const times: number[] = [];
await visit({}, async (page) => {
  for (const { moves, board } of cases<RealGame>("road", "games").slice(0, 4)) {
    await page.click("#clear");
    // A second move on a corner is a city, where a second click would remove the settlement.
    for (const [player, line, column] of new Map(moves.map((move) => [String(move), move])).values()) {
      const click = ([player, cell]: string[]) =>
        new Promise<number>((resolve) => {
          document.querySelector<HTMLElement>(`#players [value="${player}"]`)?.click();
          // The choice of colour is drawn first, as it is at the pace of a hand.
          setTimeout(requestAnimationFrame, 130, () => {
            const begin = performance.now();
            document.querySelector(`[data-cell="${cell}"]`)?.dispatchEvent(new MouseEvent("click"));
            // A task that is queued here runs once this frame has been laid out and painted.
            setTimeout(() => resolve(performance.now() - begin));
          });
        });
      times.push(await page.evaluate(click, [player, `${line},${column}`]));
    }
    assert.equal(await page.inputValue("#board"), board);
  }
});
await stop();

times.sort((a, b) => a - b);
const at = (share: number) => times[Math.floor(share * (times.length - 1))]?.toFixed(1);
console.log(`${times.length} clicks with hints on, from the event to the paint (a frame is 16.7 ms)`);
console.log(`median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, slowest ${at(1)} ms`);
