import type { Life } from '../../../shared/routing/life.ts';
import { newestBlocks, readBlockFacts, readBlockLives, readBlocks } from './blocks.ts';
import { rows } from './database.ts';
import { type Facts, has } from './facts.ts';

/** The newest real rows, newest first. */
export async function recentLives(count: number): Promise<Life[]> {
  const lives: Life[] = [];
  for await (const { value } of (await rows('readonly')).objectStore('lives').iterate(null, 'prev')) {
    if (!value.simulated && lives.push(value) >= count) break;
  }
  return lives;
}

/** Visits every row from the time `since` on, simulated ones too, newest first. */
export async function eachFacts(visit: (facts: Facts) => void, since: number = 0): Promise<void> {
  for await (const block of readBlocks(await newestBlocks(), readBlockFacts)) {
    for (const facts of block.reverse()) {
      if (facts.at < since) return;
      visit(facts);
    }
  }
}

export interface SiteSeen {
  site: string;
  count: number;
  /** How many have an outcome or a correction. */
  labelled: number;
  lastAt: number;
}

/** Most recently heard from first. */
export async function sitesSeen({ simulated = false }: { simulated?: boolean } = {}): Promise<SiteSeen[]> {
  const sites = new Map<string, SiteSeen>();
  await eachFacts((facts) => {
    if (has(facts, 'simulated') && !simulated) return;
    const seen = sites.get(facts.site) ?? { site: facts.site, count: 0, labelled: 0, lastAt: facts.at };
    seen.count++;
    if (has(facts, 'labelled')) seen.labelled++;
    sites.set(facts.site, seen);
  });
  return [...sites.values()];
}

/** Whole rows, a block at a time, newest first. No transaction is held in between. */
export async function* livesByBlock(): AsyncGenerator<Life[]> {
  for (const block of await newestBlocks()) {
    yield (await readBlockLives(await rows('readonly'), block)).reverse();
  }
}

/** The newest rows that are not simulated, newest first. */
export async function newestRealLives(count: number): Promise<Life[]> {
  const found: Life[] = [];
  for await (const lives of livesByBlock()) {
    found.push(...lives.filter(({ simulated }) => !simulated));
    if (found.length >= count) break;
  }
  return found.slice(0, count);
}
