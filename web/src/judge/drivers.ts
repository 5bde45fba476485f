// The sandbox's workers, each of which stands for one process of the command line.

import type { Reply, Source } from "./job.js";

/** A worker that takes longer than this to start never will. */
const START_MS = 10_000;

const DEAD = "the sandbox stopped answering, as it does when a function uses up the memory";

export class Drivers {
  readonly #ports = new Map<number, MessagePort>();
  #count = 0;
  #interrupt: (() => void) | undefined;

  constructor(private readonly sandbox: MessagePort | undefined) {}

  /** Starts a worker for a source, and gives its number. The time that this takes is not the function's. */
  start(source: Source): Promise<number> {
    const id = this.#count++;
    const { port1, port2 } = new MessageChannel();
    this.#ports.set(id, port1);
    this.sandbox?.postMessage({ id, source }, [port2]);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(DEAD)), START_MS);
      port1.onmessage = () => {
        clearTimeout(timer);
        resolve(id);
      };
    });
  }

  call(id: number, request: string, seconds: number): Promise<Reply> {
    const port = this.#ports.get(id) as MessagePort;
    return new Promise((resolve) => {
      const finish = (reply: Reply) => {
        clearTimeout(timer);
        port.onmessage = null;
        this.#interrupt = undefined;
        resolve(reply);
      };
      const timer = setTimeout(() => finish({ end: "timeout" }), 1000 * seconds);
      this.#interrupt = () => finish({ end: "stopped" });
      port.onmessage = ({ data }) => finish(data);
      port.postMessage(request);
    });
  }

  /** Ends the wait for the call that is being made, if any. */
  interrupt(): void {
    this.#interrupt?.();
  }

  end(id: number): void {
    this.#ports.get(id)?.close();
    this.#ports.delete(id);
    this.sandbox?.postMessage({ id });
  }

  close(): void {
    for (const id of this.#ports.keys()) this.end(id);
    this.sandbox?.postMessage({});
  }
}
