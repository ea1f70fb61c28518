import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { type Span, timeline } from '../../../shared/sensing/spans.ts';
import { DAY } from '../../../shared/time.ts';

export const USAGE_RETENTION_DAYS = 90;

export interface Schema extends DBSchema {
  /** Keyed in the order of writing, which stays true when the clock is changed. */
  spans: { key: number; value: Span; indexes: { end: number } };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export function usageDatabase(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>('cufflink-sensing', 1, {
    upgrade(database) {
      database.createObjectStore('spans', { autoIncrement: true }).createIndex('end', 'end');
    },
    terminated() {
      opened = undefined;
    },
  }).catch((error: unknown) => {
    opened = undefined;
    throw error;
  });
  return opened;
}

export function oldestKept(now: number): number {
  return now - USAGE_RETENTION_DAYS * DAY;
}

/** The spans that end at or after `since`, in time order and without overlap. For pages and the worker. */
export async function readSpans(since = 0): Promise<Span[]> {
  const now = Date.now();
  const range = IDBKeyRange.lowerBound(Math.max(since, oldestKept(now)));
  return timeline(await (await usageDatabase()).getAllFromIndex('spans', 'end', range), now);
}
