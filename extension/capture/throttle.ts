import { SECOND } from '../../shared/time.ts';

export const BURST = 60;
export const PER_SECOND = 5;

/** A token bucket. The returned function takes a token if there is one. */
export function createThrottle(burst = BURST, perSecond = PER_SECOND): (now: number) => boolean {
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
