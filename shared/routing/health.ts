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
