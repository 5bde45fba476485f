export const ROUNDS = 200;

/** The least milliseconds of each job. They take turns, so that a busy moment falls on all. */
export function fastest<T>(jobs: (() => T)[], check: (answers: T) => void): number[] {
  const best = jobs.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      const answers = job();
      best[index] = Math.min(best[index] as number, performance.now() - start);
      if (round % 50 === 0) check(answers);
    }
  }
  return best;
}
