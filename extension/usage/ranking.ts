import { browser } from 'wxt/browser';
import { BROWSER, OUTSIDE } from '../../shared/sensing/spans.ts';
import type { Guess } from '../../shared/usage/report-types.ts';

/** A site further down has no rank. */
const RANKED = 10;
const KEY = 'usage-ranking';

let sites: Promise<string[]> | undefined;

export const isSite = ({ app }: Guess): boolean => app !== OUTSIDE && app !== BROWSER;

/** A worker that has just woken reads a short list from the browser's memory, and opens no database or model. */
export function recallRanking(): Promise<string[]> {
  sites ??= browser.storage.session.get<{ [KEY]?: string[] }>(KEY).then((stored) => stored[KEY] ?? []);
  return sites;
}

/** 1 for the site that the user is likeliest to go to next. */
export async function nextRank(site: string): Promise<number | null> {
  return (await recallRanking()).indexOf(site) + 1 || null;
}

export function publishRanking(guesses: Guess[]): Promise<void> {
  const ranked = guesses
    .filter(isSite)
    .slice(0, RANKED)
    .map(({ app }) => app);
  sites = Promise.resolve(ranked);
  return browser.storage.session.set({ [KEY]: ranked });
}
