import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 25;

type Truthy<T> = Exclude<T, false | null | undefined | 0 | ''>;

/** Resolves with the probe's first truthy answer. `what` completes "Gave up waiting for …". */
export async function until<T>(
  what: string,
  probe: () => T | Promise<T>,
  timeoutMs = 30_000,
): Promise<Truthy<T>> {
  const deadline = Date.now() + timeoutMs;
  do {
    const answer = await probe();
    if (answer) return answer as Truthy<T>;
    await sleep(POLL_MS);
  } while (Date.now() < deadline);
  throw new Error(`Gave up waiting for ${what} after ${timeoutMs / 1000} s.`);
}
