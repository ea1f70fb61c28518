/**
 * A long computation that stops often. The command line runs it straight through; the extension runs it
 * in slices. It yields the share of the whole that it has just completed, where it knows.
 */
export type Work<Result> = Generator<number | undefined, Result, void>;

export function finish<Result>(work: Work<Result>, advance?: (share: number) => void): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (step.value) advance?.(step.value);
  }
}

/** Runs `work` as that share of a greater whole. */
export function* portion<Result>(share: number, work: Work<Result>): Work<Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    yield step.value && step.value * share;
  }
}
