import type { Stay } from '../../shared/usage/hours/series.ts';
import { oldestKept, usageDatabase } from '../sensing/history/database.ts';

/** Unpacking months of spans in one go would hold up a notification. */
const SPANS_AT_ONCE = 200;

/** The spans that end at or after `since`, in time order and without overlap. */
export async function readStays(since: number): Promise<Stay[]> {
  const database = await usageDatabase();
  const now = Date.now();
  const stays: Stay[] = [];
  let range = IDBKeyRange.lowerBound(Math.max(since, oldestKept(now)));
  for (;;) {
    const spans = await database.getAllFromIndex('spans', 'end', range, SPANS_AT_ONCE);
    // A span that has just begun ends at the same moment as the one before it.
    for (const span of spans.toSorted((a, b) => a.end - b.end || a.start - b.start)) {
      const start = Math.max(span.start, stays.at(-1)?.end ?? 0);
      const end = Math.min(span.end, now);
      if (start <= end) stays.push({ app: span.app, start, end });
    }
    const last = spans[SPANS_AT_ONCE - 1];
    if (!last) return stays;
    range = IDBKeyRange.lowerBound(last.end, true);
  }
}
