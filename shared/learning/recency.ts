/**
 * Sets `key` as the newest entry. Past `limit` the oldest eighth goes at once, since finding a map's first
 * entry gets slower with every single deletion before it. Returns the keys that went.
 */
export function keepRecent<Key, Value>(map: Map<Key, Value>, key: Key, value: Value, limit: number): Key[] {
  // Reordering costs more than a look-up, and only matters once the limit is in sight.
  if (map.size > limit / 2) map.delete(key);
  map.set(key, value);
  if (map.size <= limit) return [];
  const dropped = [...map.keys()].slice(0, Math.ceil(limit / 8));
  for (const old of dropped) map.delete(old);
  return dropped;
}

/** How many of each a model remembers. The ones heard from longest ago make room. */
export const MAX_SITES = 200;
export const MAX_SENDERS = 2000;
