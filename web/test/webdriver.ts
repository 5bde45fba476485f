// As much of a WebDriver client as the tests in Firefox need.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

const CONTROL = "\uE009";
const PATIENCE_MS = 30_000;

export async function startFirefox() {
  assert.ok(
    process.env.FIREFOX,
    "name a Firefox in FIREFOX and put geckodriver on PATH, as scripts/test-js does",
  );
  const driver = spawn("geckodriver", ["--port=0", "--websocket-port=0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => driver.kill());
  const address = await new Promise((resolve, reject) => {
    driver.on("error", reject).on("exit", () => reject(new Error("geckodriver has ended")));
    createInterface(driver.stdout).on("line", (line) => {
      const found = /Listening on (\S+)/.exec(line);
      if (found) resolve(found[1]);
    });
  });

  let url = `http://${address}/session`;
  async function send<T>(path: string, body?: object, method = "POST"): Promise<T> {
    const response = await fetch(url + path, {
      method,
      headers: { "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.message}`);
    return value;
  }
  const options = { binary: process.env.FIREFOX, args: ["-headless", "--width=1280", "--height=900"] };
  const alwaysMatch = { "moz:firefoxOptions": options, timeouts: { implicit: PATIENCE_MS } };
  try {
    url += `/${(await send<{ sessionId: string }>("", { capabilities: { alwaysMatch } })).sessionId}`;
  } catch (error) {
    driver.kill();
    throw error;
  }

  async function click(selector: string): Promise<void> {
    const origin = await send("/element", { using: "css selector", value: selector });
    await send("/execute/sync", {
      script: "arguments[0].scrollIntoView({ block: 'center' })",
      args: [origin],
    });
    const move = { type: "pointerMove", origin, x: 0, y: 0 };
    const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    await send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** Selects all of a field, and types over it. */
  async function type(selector: string, text: string): Promise<void> {
    await click(selector);
    const hold = (value: string, ...during: object[]) => [
      { type: "keyDown", value },
      ...during,
      { type: "keyUp", value },
    ];
    const actions = [...hold(CONTROL, ...hold("a")), ...[...text].flatMap((key) => hold(key))];
    await send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  return {
    open: (url: string) => send("/url", { url }),
    reload: () => send("/refresh", {}),
    back: () => send("/back", {}),
    click,
    type,
    /** Waits for an element in view to show some text, and fails with what it shows instead. */
    async shows(selector: string, pattern: RegExp): Promise<void> {
      const script =
        "const it = document.querySelector(arguments[0]); return it?.checkVisibility() ? it.value ?? it.textContent : ''";
      let text = "";
      for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await setTimeout(50)) {
        text = await send<string>("/execute/sync", { script, args: [selector] });
        if (pattern.test(text)) break;
      }
      assert.match(text, pattern);
    },
    async stop(): Promise<void> {
      await send("", undefined, "DELETE").finally(() => driver.kill());
    },
  };
}
