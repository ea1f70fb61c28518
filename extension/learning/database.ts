import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Arrivals } from '../../shared/learning/arrivals.ts';
import type { TrainingRow } from '../../shared/learning/example.ts';
import type { ProfileState } from '../../shared/learning/profile.ts';

/** Rows are numbered in the order they were taught, which a rebuild must repeat. */
export interface StoredRow extends TrainingRow {
  turn: number;
  /** For a correction: the turn of the outcome it replaced. */
  home?: number;
}

/** The models after every row up to and including `turn`. */
export interface Snapshot {
  turn: number;
  state: ProfileState;
}

interface Schema extends DBSchema {
  rows: { key: number; value: StoredRow; indexes: { id: string; site: string } };
  model: { key: 'current'; value: Snapshot };
  /** Earlier snapshots by turn, so that changing a recent label replays only the rows since. */
  checkpoints: { key: number; value: Snapshot };
  salt: { key: 'current'; value: string };
  arrivals: { key: 'current'; value: Arrivals };
}

export type Database = IDBPDatabase<Schema>;

export function openDatabase(): Promise<Database> {
  return openDB<Schema>('cufflink-learning', 1, {
    upgrade(database) {
      const rows = database.createObjectStore('rows', { keyPath: 'turn' });
      rows.createIndex('id', 'id', { unique: true });
      rows.createIndex('site', 'example.site');
      database.createObjectStore('model');
      database.createObjectStore('checkpoints', { keyPath: 'turn' });
      database.createObjectStore('salt').put(crypto.randomUUID(), 'current');
      database.createObjectStore('arrivals');
    },
  });
}
