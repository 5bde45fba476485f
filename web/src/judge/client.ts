// The page's side of the referee: its worker, and the sandbox in which functions run.

import { html } from "../dom.js";
import type { Job, News, Order, Result, Results, Update } from "./job.js";

/** How long after its frame has loaded the sandbox may take to say that it is there. */
const GREETING_MS = 5000;

interface Sandbox {
  frame: HTMLIFrameElement;
  /** The text of runner.js, which the frame may not fetch. */
  runner: string;
}

/** A frame without an origin, whose policy forbids the network. */
async function openSandbox(): Promise<Sandbox> {
  const file = await fetch("runner.js");
  if (!file.ok) throw new Error("runner.js did not load");
  const frame = html("iframe", { src: "sandbox.html", sandbox: "allow-scripts", hidden: "" });
  const listening = new AbortController();
  // A frame also loads when it has only an error to show.
  const isThere = await new Promise((resolve) => {
    addEventListener("message", ({ source }) => source === frame.contentWindow && resolve(true), listening);
    document.body.appendChild(frame).addEventListener("load", () => setTimeout(resolve, GREETING_MS, false));
  });
  listening.abort();
  if (isThere) return { frame, runner: await file.text() };
  frame.remove();
  throw new Error("sandbox.html did not load");
}

export class RefereeClient {
  #worker: Worker | undefined;
  #sandbox: Sandbox | undefined;
  /** The last job, after which the next may start. */
  #queue: Promise<unknown> = Promise.resolve();

  /** Does a job, after those before it. It throws if the signal comes first, or if a file does not load. */
  async ask<J extends Job>(
    job: J,
    signal: AbortSignal,
    onUpdate?: (update: Update) => void,
  ): Promise<Result<Results[J["task"]]>> {
    const running = this.#queue.then(() => (signal.aborted ? undefined : this.#run(job, signal, onUpdate)));
    this.#queue = running.catch(() => this.#reset());
    const result = await running;
    signal.throwIfAborted();
    return result as Result<Results[J["task"]]>;
  }

  /** Ends a search for something smaller, so that the job reports the smallest so far. */
  stop(): void {
    this.#order("stop");
  }

  async #run(job: Job, signal: AbortSignal, onUpdate?: (update: Update) => void): Promise<unknown> {
    const sandbox = job.task === "judge" || job.task === "golf" ? await this.#connect() : undefined;
    if (signal.aborted) return undefined;
    this.#worker ??= new Worker("referee.js", { type: "module" });
    const worker = this.#worker;
    const cancel = () => this.#order("cancel");
    signal.addEventListener("abort", cancel);
    return new Promise((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = ({ data }: MessageEvent<News>) => {
        if ("isLost" in data) return reject(new Error("a file of the referee did not load"));
        if (!("result" in data)) return signal.aborted || onUpdate?.(data);
        if (data.isBroken) this.#reset();
        return resolve(data.result);
      };
      worker.postMessage({ job, sandbox } satisfies Order, sandbox ? [sandbox] : []);
    }).finally(() => signal.removeEventListener("abort", cancel));
  }

  /** A new port to the sandbox. */
  async #connect(): Promise<MessagePort> {
    this.#sandbox ??= await openSandbox();
    const { port1, port2 } = new MessageChannel();
    this.#sandbox.frame.contentWindow?.postMessage(this.#sandbox.runner, "*", [port2]);
    return port1;
  }

  #order(order: Order): void {
    this.#worker?.postMessage(order);
  }

  #reset(): void {
    this.#worker?.terminate();
    this.#sandbox?.frame.remove();
    this.#worker = undefined;
    this.#sandbox = undefined;
  }
}
