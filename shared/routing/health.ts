/**
 * - `silent`: pushes go unconfirmed.
 * - `unreachable`: the relay does not answer.
 * - `relay-setup`: the push service refuses the relay's requests.
 * - `subscription-gone`: the phone must open the receiver again.
 */
export type Trouble = 'silent' | 'unreachable' | 'relay-setup' | 'subscription-gone';

export interface Health {
  /** Pushes in a row without a receipt. */
  misses: number;
  trouble: Trouble | null;
  lastReceiptAt: number | null;
  roundTripMs: number | null;
}

const MISSES_BEFORE_TROUBLE = 3;

export const UNTRIED: Health = { misses: 0, trouble: null, lastReceiptAt: null, roundTripMs: null };

/** Silence may be a tunnel, so it takes several misses; a refusal is trouble at once. */
export function afterMiss(health: Health, cause: Trouble): Health {
  const misses = health.misses + 1;
  const certain = cause === 'relay-setup' || cause === 'subscription-gone';
  return { ...health, misses, trouble: certain || misses >= MISSES_BEFORE_TROUBLE ? cause : health.trouble };
}

/** Any receipt, however late, restores a device. */
export function afterReceipt(health: Health, now: number, roundTripMs: number | null): Health {
  return { misses: 0, trouble: null, lastReceiptAt: now, roundTripMs: roundTripMs ?? health.roundTripMs };
}
