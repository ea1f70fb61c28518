import { DAY } from '../../../shared/time.ts';
import { type Facts, has } from './facts.ts';
import { eachFacts } from './queries.ts';

const DOUBT_DAYS = 14;
/** How far from even odds a score may be and still count as unsure. */
const DOUBT_MARGIN = 0.2;
const MAX_DOUBTS = 15;

const IGNORED_DAYS = 60;
const IGNORED_COUNT = 10;
/** Silence about a hidden notification says nothing, so some must have been passed over on the desktop. */
const IGNORED_LABELS = 5;
/** One noisy afternoon is no habit. */
const IGNORED_SPAN = 3 * DAY;

/** The recent decisions closest to even odds: one a sender, and none for a sender already corrected. */
export async function leastSure(now: number): Promise<string[]> {
  const doubt = (facts: Facts): number => Math.abs(facts.pDesktop - 0.5);
  const closest = new Map<string, Facts>();
  const answered = new Set<string>();
  await eachFacts(
    (facts) => {
      if (has(facts, 'corrected')) answered.add(facts.sender);
      if (!has(facts, 'modelled') || !has(facts, 'hasText') || !(doubt(facts) <= DOUBT_MARGIN)) return;
      const rival = closest.get(facts.sender);
      if (!rival || doubt(facts) < doubt(rival)) closest.set(facts.sender, facts);
    },
    now - DOUBT_DAYS * DAY,
  );
  return [...closest.values()]
    .filter((facts) => !answered.has(facts.sender))
    .sort((a, b) => doubt(a) - doubt(b))
    .slice(0, MAX_DOUBTS)
    .map((facts) => facts.id);
}

export interface IgnoredSender {
  sender: string;
  /** Its newest row. */
  id: string;
  count: number;
  firstAt: number;
}

/** Senders that keep coming and have not been opened anywhere, noisiest first. */
export async function ignoredSenders(now: number): Promise<IgnoredSender[]> {
  const senders = new Map<string, IgnoredSender & { lastAt: number; labels: number; valued: boolean }>();
  await eachFacts(
    (facts) => {
      const { id, at } = facts;
      const sender = senders.get(facts.sender) ?? {
        sender: facts.sender,
        id,
        count: 0,
        firstAt: at,
        lastAt: at,
        labels: 0,
        valued: false,
      };
      sender.count++;
      sender.firstAt = at;
      if (has(facts, 'labelled')) sender.labels++;
      sender.valued ||= has(facts, 'wanted') || has(facts, 'useful') || has(facts, 'corrected');
      if (facts.sender) senders.set(facts.sender, sender);
    },
    now - IGNORED_DAYS * DAY,
  );
  return [...senders.values()]
    .filter(
      ({ valued, count, labels, firstAt, lastAt }) =>
        !valued && count >= IGNORED_COUNT && labels >= IGNORED_LABELS && lastAt - firstAt >= IGNORED_SPAN,
    )
    .sort((a, b) => b.count - a.count);
}
