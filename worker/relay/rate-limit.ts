import { MINUTE } from '../../shared/time.ts';
import { Refusal } from './refusal.ts';

/** Counts in memory, so that a flood costs no storage. Every count is forgotten after a minute. */
export class RateLimit {
  readonly #perMinute: number;
  readonly #what: string;
  readonly #counts = new Map<string, number>();
  #windowEnd = 0;

  constructor(perMinute: number, what: string) {
    this.#perMinute = perMinute;
    this.#what = what;
  }

  count(key: string): void {
    const now = Date.now();
    if (now >= this.#windowEnd) {
      this.#counts.clear();
      this.#windowEnd = now + MINUTE;
    }
    const count = (this.#counts.get(key) ?? 0) + 1;
    if (count > this.#perMinute) {
      throw new Refusal(429, `More than ${this.#perMinute} ${this.#what} in a minute. Wait a minute.`);
    }
    this.#counts.set(key, count);
  }
}
