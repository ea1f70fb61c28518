import { SingleBar } from 'cli-progress';

/** Work that ends sooner than this shows no bar. */
const QUIET_MS = 400;
const REDRAW_MS = 100;

/**
 * Runs synchronous `work`, which calls `advance` as it gets through `total` units. A bar appears on standard
 * error when that is a terminal.
 */
export function withProgress<Result>(
  title: string,
  total: number,
  work: (advance: (units?: number) => void) => Result,
): Result {
  if (!process.stderr.isTTY) return work(() => undefined);
  // Line wrapping stays on, so that Ctrl-C leaves the terminal as it was.
  const bar = new SingleBar({
    format: `${title} {bar} {percentage}%`,
    clearOnComplete: true,
    linewrap: true,
  });
  let done = 0;
  let drawAt = performance.now() + QUIET_MS;
  try {
    return work((units = 1) => {
      done += units;
      if (performance.now() < drawAt) return;
      drawAt = performance.now() + REDRAW_MS;
      if (bar.isActive) bar.update(done);
      else bar.start(total, done);
    });
  } finally {
    bar.stop();
  }
}
