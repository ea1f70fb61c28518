import { SECOND } from '../../shared/time.ts';

/** A token bucket. The returned function takes a token if there is one. */
export function createThrottle(burst: number, perSecond: number): (now: number) => boolean {
  let tokens = burst;
  let filledAt = 0;
  return (now) => {
    tokens = Math.min(burst, tokens + ((now - filledAt) * perSecond) / SECOND);
    filledAt = now;
    if (tokens < 1) return false;
    tokens -= 1;
    return true;
  };
}
