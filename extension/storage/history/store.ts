import type { Life } from '../../../shared/routing/life.ts';
import { DAY } from '../../../shared/time.ts';
import { announce } from '../../messaging/changes.ts';
import { rewriteBlocks } from './blocks.ts';
import { database, ROW_STORES } from './database.ts';
import { has } from './facts.ts';

/** Nearly three years at 200 notifications a day. Past it, the oldest rows go. */
export const MAX_ROWS = 200_000;

/** Readers repack stale blocks for themselves, so only this many rows are left waiting. */
const MAX_LOOSE = 200;

export async function loadOpen(): Promise<{ lives: Life[]; memory: unknown }> {
  const tx = (await database()).transaction(['lives', 'notes']);
  const [lives, memory] = await Promise.all([
    tx.objectStore('lives').index('open').getAll(1),
    tx.objectStore('notes').get('memory'),
  ]);
  return { lives, memory };
}

async function write(lives: Life[], note: 'memory' | 'simulatedAt', value: unknown): Promise<number> {
  const tx = (await database()).transaction(['lives', 'loose', 'notes'], 'readwrite');
  const writes: Promise<unknown>[] = lives.flatMap((life) => [
    tx.objectStore('lives').put(life),
    tx.objectStore('loose').put(null, life.id),
  ]);
  writes.push(tx.objectStore('notes').put(value, note));
  const [loose] = await Promise.all([tx.objectStore('loose').count(), ...writes, tx.done]);
  return loose;
}

/** Stores the rows and the router's memory together or not at all. */
export async function commit(lives: Life[], memory: unknown): Promise<void> {
  const loose = await write(lives, 'memory', memory);
  if (lives.length > 0) announce({ topic: 'history', ids: lives.map((life) => life.id) });
  // The rows are safe already. If packing fails they stay loose, and the next commit tries again.
  if (loose > MAX_LOOSE) rewriteBlocks().catch(() => {});
}

/** Puts these rows in place of the simulated history. With none, it is removed. */
export async function replaceSimulated(lives: Iterable<Life>): Promise<void> {
  await rewriteBlocks(
    (facts) => has(facts, 'simulated'),
    (life) => (life.simulated ? null : life),
  );
  await write([], 'simulatedAt', null);
  // In batches, so that a real notification that arrives meanwhile is not kept waiting.
  const batch: Life[] = [];
  for (const life of lives) {
    if (batch.length === MAX_LOOSE) await write(batch.splice(0), 'simulatedAt', Date.now());
    batch.push(life);
  }
  if (batch.length > 0) await write(batch, 'simulatedAt', Date.now());
  await rewriteBlocks();
  announce({ topic: 'history' });
}

/** In the order asked for, leaving out those that are gone. */
export async function readLives(ids: string[]): Promise<Life[]> {
  const { store } = (await database()).transaction('lives');
  const lives = await Promise.all(ids.map((id) => store.get(id)));
  return lives.filter((life) => life !== undefined);
}

/** Drops expired text and surplus rows. Open rows are the router's, and wait until they close. */
export async function tidy(now: number, retentionDays: number, maxRows: number = MAX_ROWS): Promise<void> {
  const db = await database();
  const surplus = (await db.count('lives')) - maxRows;
  const lastToGo = surplus > 0 ? ((await db.getAllKeys('lives', null, surplus)).at(-1) ?? '') : '';
  const cutoff = now - retentionDays * DAY;
  await rewriteBlocks(
    (facts) =>
      facts.id <= lastToGo || (facts.at < cutoff && has(facts, 'hasText') && !has(facts, 'simulated')),
    (life) => {
      if (life.open) return life;
      if (life.id <= lastToGo) return null;
      return life.at < cutoff && life.text && !life.simulated ? { ...life, text: null } : life;
    },
  );
  announce({ topic: 'history' });
}

export async function forgetSite(site: string): Promise<void> {
  await rewriteBlocks(
    (facts) => facts.site === site,
    (life) => (life.site === site ? null : life),
  );
  announce({ topic: 'history' });
}

export async function eraseHistory(): Promise<void> {
  const stores = [...ROW_STORES, 'notes'] as const;
  const tx = (await database()).transaction(stores, 'readwrite');
  await Promise.all([...stores.map((name) => tx.objectStore(name).clear()), tx.done]);
  announce({ topic: 'history' });
}
