/** Remembers which sealed messages were already taken, in bounded space and without trusting our clock. */
export interface ReplayGuard {
  recent: Stamp[];
  /** The latest time among the forgotten ones. Nothing this old is taken. */
  floor: number;
}

interface Stamp {
  id: string;
  at: number;
}

export const REMEMBERED = 256;

export function emptyGuard(): ReplayGuard {
  return { recent: [], floor: 0 };
}

export function isFresh({ recent, floor }: ReplayGuard, { id, at }: Stamp): boolean {
  return at > floor && !recent.some((stamp) => stamp.id === id);
}

export function remember({ recent, floor }: ReplayGuard, { id, at }: Stamp): ReplayGuard {
  const newestFirst = [...recent, { id, at }].sort((a, b) => b.at - a.at);
  return { recent: newestFirst.slice(0, REMEMBERED), floor: newestFirst[REMEMBERED]?.at ?? floor };
}
