import { foldText, normaliseTitle } from '../text.ts';
import { MINUTE, SECOND } from '../time.ts';
import type { Arrival } from './observation.ts';
import { keepRecent, MAX_SENDERS, MAX_SITES } from './recency.ts';

const PACE_MEMORY = 10 * MINUTE;

export interface SenderKeys {
  /** Site and normalised title. */
  sender: string;
  /** The same, but with the numbers that may name someone: a phone number, a room. Empty for no title. */
  numbered: string;
}

export function senderKeys(site: string, title: string): SenderKeys {
  const withoutCounts = foldText(title.replace(/[([]\p{Nd}+\+?[)\]]/gu, ' ')).replace(
    /(?<!\p{Nd})\p{Nd}+(?= \p{L})/gu,
    '0',
  );
  return { sender: `${site}\n${normaliseTitle(title)}`, numbered: withoutCounts && `${site}\n${withoutCounts}` };
}

/** When notifications last came, labelled or not. */
export interface Arrivals {
  last: number | null;
  pace: number;
  sites: Map<string, number>;
  titles: Map<string, number>;
}

export function noArrivals(): Arrivals {
  return { last: null, pace: 0, sites: new Map(), titles: new Map() };
}

/** Describes a notification by those before it, and records it for those after. */
export function arrive(arrivals: Arrivals, at: number, site: string, keys: SenderKeys): Arrival {
  const since = (then: number | null | undefined): number | null =>
    then === null || then === undefined ? null : Math.max(0, at - then) / SECOND;
  // Untitled notifications share one category, or naive Bayes would count their site twice.
  const title = keys.numbered === '' || arrivals.titles.has(keys.numbered) ? keys.numbered : keys.sender;
  const sinceAny = since(arrivals.last);
  const arrival = {
    title,
    sinceAny,
    sinceSite: since(arrivals.sites.get(site)),
    sinceTitle: since(arrivals.titles.get(keys.numbered)),
    pace: arrivals.pace * Math.exp((-(sinceAny ?? 0) * SECOND) / PACE_MEMORY),
  };
  arrivals.last = at;
  arrivals.pace = arrival.pace + 1;
  keepRecent(arrivals.sites, site, at, MAX_SITES);
  keepRecent(arrivals.titles, keys.numbered, at, MAX_SENDERS);
  return arrival;
}
