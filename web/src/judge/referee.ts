// The referee's worker. It runs `web/referee` on one job at a time, and suspends it while a function is called.

import { Drivers } from "./drivers.js";
import type { Job, News, Order, Progress, Result, Results, Source } from "./job.js";

/** The room for the suspended module's locals, in WebAssembly's pages. */
const STACK_PAGES = 16;
const PAGE_BYTES = 1 << 16;
const PROGRESS_MS = 100;

type Message =
  | { kind: "job" }
  | { kind: "start"; body: Source }
  | { kind: "startScreen" }
  | { kind: "parse"; body: { source: string; depth: number } }
  | { kind: "tested"; body: { index: number; reason: string | null } }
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

let compiled: Promise<WebAssembly.Module> | undefined;
const tell = (news: News): void => postMessage(news);

/** Half of a surrogate pair becomes U+FFFD, as when Node.js writes it. */
const wellFormed = (_: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value);

/** Runs a new instance of the module to its end. Where `answer` gives a promise, the module waits for it. */
async function work(module: WebAssembly.Module, answer: (message: Message) => unknown): Promise<void> {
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
  const wasm = (await WebAssembly.instantiate(module, { page })).exports as unknown as Exports;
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

/** The module, and for a golf job the parser. */
function load({ task }: Job) {
  compiled ??= fetch("referee.wasm").then(async (file) => WebAssembly.compile(await file.arrayBuffer()));
  const parser = task === "golf" ? import("./parser.js").then(({ loadParser }) => loadParser()) : undefined;
  return Promise.all([compiled, parser]);
}

async function run(job: Job, own: Drivers): Promise<void> {
  const [module, parse] = await load(job).catch(() => []);
  if (!module) return tell({ isLost: true });
  let told = { time: 0, stage: "" };
  let result: Result<Results[keyof Results]> = { error: { message: "the referee gave no result" } };
  const call = async (driver: number, request: string, seconds: number) => {
    const reply = await own.call(driver, request, seconds);
    // A candidate for a shorter answer is not the visitor's code.
    if (reply.end === "exit" && reply.syntax && job.task === "judge") tell({ syntax: reply.syntax });
    return reply;
  };
  const answer = (message: Message) => {
    switch (message.kind) {
      case "job":
        return job;
      case "start":
        return own.start(message.body);
      case "startScreen":
        return own.start("screen");
      case "call": {
        const { driver, request, seconds } = message.body;
        return halt === "cancel" ? { end: "stopped" } : call(driver, request, seconds);
      }
      case "end":
        return own.end(message.body);
      case "parse":
        return parse?.(message.body.source, message.body.depth);
      case "tested":
        return tell({ tested: message.body });
      case "progress":
        if (performance.now() - told.time < PROGRESS_MS && message.body.stage === told.stage) return !halt;
        told = { time: performance.now(), stage: message.body.stage };
        tell({ progress: message.body });
        // A search may make no call for a long time, and only a pause lets an order in.
        return new Promise((resolve) => setTimeout(() => resolve(!halt)));
      case "done":
        result = message.body;
        return null;
    }
  };
  try {
    await work(module, answer);
    tell({ result, isBroken: false });
  } catch (error) {
    tell({
      result: { error: { message: `the referee failed: ${(error as Error).message}` } },
      isBroken: true,
    });
  }
}

let task: Job["task"] | undefined;

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  if (typeof order === "string") {
    halt = order;
    // A golf job checks its result after Stop, so its calls go on.
    if (order === "cancel" || task !== "golf") drivers?.interrupt();
  } else {
    const own = new Drivers(order.sandbox);
    [halt, drivers, task] = [undefined, own, order.job.task];
    void run(order.job, own).finally(() => own.close());
  }
});
