/**
 * Covers the tables below and the `members` and `phone` records. An inbox without it does not exist.
 *
 * Cloudflare bills each row written, index entries included, so every table is its own index.
 */
const VERSION = 1;
const VERSION_KEY = 'version';

const TABLES = `
  CREATE TABLE outbox (
    sender TEXT, id TEXT, push TEXT NOT NULL,
    PRIMARY KEY (sender, id)
  ) WITHOUT ROWID;
  CREATE TABLE fates (
    sender TEXT, id TEXT, fate TEXT NOT NULL, at INTEGER NOT NULL,
    PRIMARY KEY (sender, id)
  ) WITHOUT ROWID;
  CREATE TABLE fingerprints (
    fingerprint TEXT, sender TEXT, at INTEGER NOT NULL,
    PRIMARY KEY (fingerprint, sender)
  ) WITHOUT ROWID;
  CREATE TABLE events (
    sender TEXT, sequence INTEGER, reply TEXT, event TEXT NOT NULL, at INTEGER NOT NULL,
    PRIMARY KEY (sender, sequence), UNIQUE (sender, reply)
  ) WITHOUT ROWID;
`;

export function createSchema(storage: DurableObjectStorage): void {
  storage.sql.exec(TABLES);
  storage.kv.put(VERSION_KEY, VERSION);
}

/** Writes nothing, so that a request to a deleted inbox does not bring it back. */
export function hasSchema(storage: DurableObjectStorage): boolean {
  const version = storage.kv.get<number>(VERSION_KEY);
  if (version !== undefined && version !== VERSION) {
    throw new Error(`This inbox has storage version ${version}; this relay reads version ${VERSION}.`);
  }
  return version === VERSION;
}
