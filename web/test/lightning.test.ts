import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { lightning } from "niblick";
import type { Page } from "playwright-core";
import { hashOf, press, shows, start } from "./support.js";

const { visit, stop } = await start();
after(stop);

const STILL = { hash: "#v1/lightning", reducedMotion: "reduce" } as const;

async function download(page: Page, format: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, format)]);
  return readFileSync(await file.path());
}

test("depth, law and seed give the engine's bolt, its probability, its files and its link", async () => {
  const seed = 2n ** 64n - 1n;
  const bolt = lightning.bolt(9, { seed, law: "uniform" });
  const hash = await visit(STILL, async (page) => {
    await page.fill("#depth", "9");
    await page.fill("#seed", String(seed));
    await page.getByLabel("Uniform").click();
    assert.equal(await page.textContent("#fraction"), lightning.check(bolt).probability?.uniform);
    assert.equal(String(await download(page, "Text")), `${bolt}\n`);
    assert.equal(String(await download(page, "SVG")), lightning.svg(bolt));
    const png = await download(page, "PNG");
    const width = Number(await page.getAttribute("#sky svg", "width"));
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 2 * width]);
    return hashOf(page);
  });
  await visit({ ...STILL, hash }, async (page) => {
    assert.equal(await page.inputValue("#bolt"), bolt);
    await press(page, "New bolt");
    assert.notEqual(await page.inputValue("#seed"), String(seed));
  });
});

test("a bad depth or seed gets a message and keeps the bolt", () =>
  visit(STILL, async (page) => {
    const bolt = await page.inputValue("#bolt");
    await page.fill("#depth", "1001");
    await page.fill("#seed", "18446744073709551616");
    await shows(page, "#depth-error", "from 1 to 1,000");
    await shows(page, "#seed-error", "to 18,446,744,073,709,551,615");
    assert.equal(await page.inputValue("#bolt"), bolt);
    await page.fill("#depth", "1,000");
    assert.equal((await page.inputValue("#bolt")).split("\n").length, 1000);
    await page.fill("#depth", "1");
    await page.fill("#seed", "1");
    await shows(page, "#lightning-answer", /1\sin\s3\./);
  }));

test("the bolt strikes, unless motion is to be reduced", () =>
  visit({ hash: STILL.hash }, async (page) => {
    const moves = () =>
      page.evaluate(() => {
        document.getElementById("new-bolt")?.click();
        return document.getAnimations().length > 0;
      });
    assert.equal(await moves(), true);
    await page.emulateMedia({ reducedMotion: "reduce" });
    assert.equal(await moves(), false);
  }));
