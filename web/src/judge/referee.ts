// The referee's worker. It runs `web/referee` on one job at a time, and suspends it while a function is called.

import { Drivers } from "./drivers.js";
import type { Job, News, Order, Progress, Result, Results } from "./job.js";

/** The room for the suspended module's locals, in WebAssembly's pages. */
const STACK_PAGES = 16;
const PAGE_BYTES = 1 << 16;
const PROGRESS_MS = 100;

type Message =
  | { kind: "job" }
  | { kind: "start"; body: object }
  | { kind: "call"; body: { driver: number; request: string; seconds: number } }
  | { kind: "end"; body: number }
  | { kind: "progress"; body: Progress }
  | { kind: "done"; body: Result<Results[keyof Results]> };

interface Exports {
  memory: WebAssembly.Memory;
  work(): void;
  asyncify_start_unwind(stack: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(stack: number): void;
  asyncify_stop_rewind(): void;
}

const compiled = fetch("referee.wasm").then(async (file) => WebAssembly.compile(await file.arrayBuffer()));
const tell = (news: News): void => postMessage(news);

/** Half of a surrogate pair becomes U+FFFD, as when Node.js writes it. */
const wellFormed = (_: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value);

/** Runs a new instance of the module to its end. Where `answer` gives a promise, the module waits for it. */
async function work(answer: (message: Message) => unknown): Promise<void> {
  let reply = new Uint8Array();
  let awaited: Promise<unknown> | undefined;
  const keep = (value: unknown) => {
    reply = new TextEncoder().encode(JSON.stringify(value ?? null, wellFormed));
  };
  const page = {
    send(at: number, length: number): number {
      if (awaited) {
        // This is the same call again, after the wait.
        awaited = undefined;
        wasm.asyncify_stop_rewind();
        return reply.length;
      }
      const text = new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, at, length));
      const value = answer(JSON.parse(text));
      if (value instanceof Promise) {
        awaited = value;
        wasm.asyncify_start_unwind(stack);
      } else {
        keep(value);
      }
      return reply.length;
    },
    receive: (at: number) => new Uint8Array(wasm.memory.buffer).set(reply, at),
    milliseconds: () => performance.now(),
  };
  const wasm = (await WebAssembly.instantiate(await compiled, { page })).exports as unknown as Exports;
  // Asyncify wants the start and the end of its room in front of it.
  const stack = wasm.memory.grow(STACK_PAGES) * PAGE_BYTES;
  new Uint32Array(wasm.memory.buffer, stack).set([stack + 8, stack + STACK_PAGES * PAGE_BYTES]);
  for (wasm.work(); awaited; wasm.work()) {
    wasm.asyncify_stop_unwind();
    keep(await awaited);
    wasm.asyncify_start_rewind(stack);
  }
}

let drivers: Drivers | undefined;
let halt: "stop" | "cancel" | undefined;

async function run(job: Job, own: Drivers): Promise<void> {
  let told = performance.now();
  let result: Result<Results[keyof Results]> = { error: { message: "the referee gave no result" } };
  const answer = (message: Message) => {
    switch (message.kind) {
      case "job":
        return job;
      case "start":
        return own.start(message.body);
      case "call": {
        const { driver, request, seconds } = message.body;
        return halt === "cancel" ? { end: "stopped" } : own.call(driver, request, seconds);
      }
      case "end":
        return own.end(message.body);
      case "progress":
        if (performance.now() - told > PROGRESS_MS) {
          told = performance.now();
          tell({ progress: message.body });
        }
        return !halt;
      case "done":
        result = message.body;
        return null;
    }
  };
  try {
    await work(answer);
    tell({ result, isBroken: false });
  } catch (error) {
    tell({
      result: { error: { message: `the referee failed: ${(error as Error).message}` } },
      isBroken: true,
    });
  } finally {
    own.close();
  }
}

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  if (typeof order === "string") {
    halt = order;
    drivers?.interrupt();
  } else {
    halt = undefined;
    drivers = new Drivers(order.sandbox);
    void run(order.job, drivers);
  }
});
