// The page's side of the referee: its worker, and the sandbox in which functions run.

import { html } from "../dom.js";
import type { Job, News, Order, Progress, Result, Results } from "./job.js";

const LOST = "the referee did not load, so check the connection and press Run";

interface Sandbox {
  frame: HTMLIFrameElement;
  /** The text of runner.js, which the frame may not fetch. */
  runner: string;
}

/** A frame without an origin, whose policy forbids the network. */
async function openSandbox(): Promise<Sandbox> {
  const file = await fetch("runner.js");
  if (!file.ok) throw new Error(LOST);
  const frame = html("iframe", { src: "sandbox.html", sandbox: "allow-scripts", hidden: "" });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
  return { frame, runner: await file.text() };
}

export class Court {
  #worker: Worker | undefined;
  #sandbox: Sandbox | undefined;
  /** The last job, after which the next may start. */
  #queue: Promise<unknown> = Promise.resolve();

  /** Does a job, after those before it. If the signal comes first, there is no result. */
  ask<J extends Job>(
    job: J,
    signal: AbortSignal,
    hear?: (progress: Progress) => void,
  ): Promise<Result<Results[J["task"]]> | undefined> {
    const result = this.#queue
      .then(() => (signal.aborted ? undefined : this.#run(job, signal, hear)))
      .catch(() => {
        this.#reset();
        return { error: { message: LOST } };
      })
      .then((result) => (signal.aborted ? undefined : (result as Result<Results[J["task"]]>)));
    this.#queue = result;
    return result;
  }

  /** Ends the shrinking of a failure, so that the job reports the smallest so far. */
  stop(): void {
    this.#order("stop");
  }

  async #run(job: Job, signal: AbortSignal, hear?: (progress: Progress) => void): Promise<unknown> {
    this.#worker ??= new Worker("referee.js", { type: "module" });
    const worker = this.#worker;
    const cancel = () => this.#order("cancel");
    const result = new Promise((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = ({ data }: MessageEvent<News>) => {
        if ("progress" in data) return signal.aborted || hear?.(data.progress);
        if (data.isBroken) this.#reset();
        return resolve(data.result);
      };
    });
    const sandbox = job.task === "judge" ? await this.#connect() : undefined;
    if (signal.aborted) return undefined;
    worker.postMessage({ job, sandbox } satisfies Order, sandbox ? [sandbox] : []);
    signal.addEventListener("abort", cancel);
    return result.finally(() => signal.removeEventListener("abort", cancel));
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
