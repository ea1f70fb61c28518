import { beforeEach } from 'vitest';

/** For a file whose tests build on each other: after one fails, the rest fail at once instead of timing out. */
export function stopAtFirstFailure(): void {
  let failed: string | undefined;
  beforeEach(({ task, onTestFailed }) => {
    if (failed) throw new Error(`This test builds on one that failed: "${failed}".`);
    onTestFailed(() => {
      failed = task.name;
    });
  });
}
