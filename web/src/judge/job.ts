// What the referee is asked, and what it answers. `web/referee/src/job.rs` has the same types.

import type { Fault } from "../fields.js";

export const CHALLENGES = ["tests", "road", "battle", "lightning"] as const;
export type Challenge = (typeof CHALLENGES)[number];

export interface Tests {
  text: string;
  separator?: string;
  bare: boolean;
}

/** Each challenge reads the settings that it has. */
export interface Subject {
  challenge: Challenge;
  beyond: boolean;
  verdicts?: [string, string];
  law?: string;
  tests: Tests;
  reference?: string;
  exact: boolean;
  unordered: boolean;
  tolerance?: number;
}

export interface Trial {
  subject: Subject;
  code: string;
  seed: string;
  cases: number;
  seconds: number;
}

export type Job = ({ task: "read" } & Tests) | { task: "score"; code: string } | ({ task: "judge" } & Trial);

export interface Reading {
  summary: string;
  count: number;
  /** The first tests. */
  rows: { line: number; arguments: string[]; expected: string }[];
}

export interface Counterexample {
  input: string;
  expected: string;
  actual: string;
  stderr: string;
  name?: string;
}

/** The command line's JSON. */
export interface Report {
  verdict: string;
  cases: number;
  law: string | null;
  counterexample: Counterexample | null;
  reason: string | null;
  hint: string | null;
  shrinking: "finished" | "out-of-time" | "interrupted" | null;
  notes?: string[];
  /** For listed tests. */
  failed?: number;
  /** For a stress run. */
  checked?: boolean;
  shape?: string | null;
  dropped?: number;
}

export interface Judgement {
  report: Report;
  /** Why the counterexample fails, where the report's reason is the first failure's. */
  why: string | null;
  tests: { name: string; reason: string | null }[];
}

export interface Results {
  read: Reading;
  score: { bytes: number; post: string };
  judge: Judgement;
}

export type Result<T> = T | { error: Fault };

export interface Progress {
  shrinking: boolean;
  done: number;
}

/** From the page to the referee's worker. `stop` lets it report the smallest failure so far, and `cancel` does not. */
export type Order = { job: Job; sandbox?: MessagePort } | "stop" | "cancel";

/** From the referee's worker to the page. */
export type News = { progress: Progress } | { result: Result<Results[keyof Results]>; isBroken: boolean };

/** What a call of a function comes to. */
export type Reply =
  | { end: "exit"; status: number; stdout: string; stderr: string }
  | { end: "flood"; limit: number }
  | { end: "timeout" | "stopped" };
