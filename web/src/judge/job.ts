// What the referee is asked, and what it answers. `web/referee/src` has the same types.

export const CHALLENGES = ["tests", "road", "battle", "lightning"] as const;
export type Challenge = (typeof CHALLENGES)[number];

/** A block of tests, and what describes more inputs like them. */
export interface Pasted {
  text: string;
  separator?: string;
  bare: boolean;
  statement?: string;
  shape?: string;
}

/** Each challenge reads the settings that it has. */
export interface Subject {
  challenge: Challenge;
  beyond: boolean;
  verdicts?: [string, string];
  law?: string;
  tests: Pasted;
  /** Whether new inputs are tried, besides the tests. */
  stress: boolean;
  reference?: string;
  exact: boolean;
  unordered: boolean;
  "ignore-case": boolean;
  tolerance?: number;
  convention?: string;
  allow?: string[];
  "within-samples": boolean;
}

export interface Trial {
  subject: Subject;
  code: string;
  seed: string;
  cases: number;
  seconds: number;
}

export type Job =
  | ({ task: "read" } & Pasted)
  | { task: "score"; code: string }
  | ({ task: "judge" } & Trial)
  | ({ task: "golf" } & Trial);

export interface Reading {
  summary: string;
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
  /** The rest are for a stress run. */
  checked?: boolean;
  learned?: boolean;
  shape?: string | null;
  dropped?: number;
  outputs_checked?: boolean;
  lead?: boolean;
  beyond?: string[];
  unread?: string[];
  guesses?: string[];
}

export interface Judgement {
  report: Report;
  /** Why the counterexample fails, where the report's reason is the first failure's. */
  why: string | null;
  /** For each listed test, why it failed. */
  reasons: (string | null)[];
  /** What a post must say of the function's convention. */
  sentence: string | null;
}

export interface Shortened {
  code: string;
  before: number;
  after: number;
  steps: { name: string; saved: number }[];
  /** Sentences on how it was checked. */
  checks: string;
  shape: string | null;
}

export interface Results {
  read: Reading;
  score: { bytes: number; post: string };
  judge: Judgement;
  golf: Shortened;
}

/** `field` names the text that cannot be read, if that is the cause. */
export type Result<T> = T | { error: { message: string; field?: string } };

export interface Progress {
  stage: "judging" | "shrinking" | "shortening";
  done: number;
  /** The length of the shortest answer so far. */
  bytes: number | null;
}

export interface BadSyntax {
  file: string;
  line: number;
  column: number;
  message: string;
}

/** What a job tells while it runs. */
export type Update =
  { progress: Progress } | { tested: { index: number; reason: string | null } } | { syntax: BadSyntax };

/** From the page to the referee's worker. `stop` lets it report what it has so far, and `cancel` does not. */
export type Order = { job: Job; sandbox?: MessagePort } | "stop" | "cancel";

/** From the referee's worker to the page. `isLost` means that one of its files did not load. */
export type News = Update | { result: Result<Results[keyof Results]>; isBroken: boolean } | { isLost: true };

/** What a worker of the sandbox runs: a function's source, or the candidates of a search for a shorter one. */
export type Source = { name: string; text: string } | "screen";

/** What a call of a function comes to. */
export type Reply =
  | { end: "exit"; status: number; stdout: string; stderr: string; syntax?: BadSyntax }
  | { end: "flood"; limit: number }
  | { end: "timeout" | "stopped" };
