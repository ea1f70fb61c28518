import type { Example, TrainingRow } from './example.ts';
import type { Label, Score } from './observation.ts';
import { keepRecent, MAX_SENDERS, MAX_SITES } from './recency.ts';

/** Labels that a site needs before any of its banners is hidden. */
export const LABELS_NEEDED = 10;
const REMEMBERED = 20;
/** First-time senders are hidden only where at least this many came, and at most one in twenty was opened. */
const STRANGERS_NEEDED = 10;
const STRANGERS_OPENED = 0.05;
/** Dismissals in a row that end a correction. One click ends the opposite one: hiding is the worse mistake. */
const OUTCOMES_TO_OVERRULE: Record<Label, number> = { desktop: 5, watch: 1 };

/** The latest labels, oldest first: `d` for desktop and `w` for watch. */
export type Run = string;

export interface SenderRecord {
  run: Run;
  /** The user's correction while it stands, and how many later outcomes in a row have gone against it. */
  correction?: { label: Label; at: number; against: number };
}

export interface SiteRecord {
  labels: number;
  run: Run;
  /** The first label of each of its senders. */
  strangers: Run;
}

/** Plain facts about each site and sender, for deciding whether to trust a model and for explaining it. */
export interface Acquaintance {
  sites: Map<string, SiteRecord>;
  senders: Map<string, SenderRecord>;
}

export function noAcquaintance(): Acquaintance {
  return { sites: new Map(), senders: new Map() };
}

export function opened(run: Run): number {
  return run.replaceAll('w', '').length;
}

function extend(run: Run, label: Label): Run {
  return (run + label.charAt(0)).slice(-REMEMBERED);
}

export function getAcquainted({ sites, senders }: Acquaintance, row: TrainingRow): void {
  const { example, label } = row;
  const site = sites.get(example.site) ?? { labels: 0, run: '', strangers: '' };
  const sender = senders.get(example.sender) ?? { run: '' };
  site.labels++;
  site.run = extend(site.run, label);
  if (sender.run === '') site.strangers = extend(site.strangers, label);
  sender.run = extend(sender.run, label);

  const { correction } = sender;
  if (row.corrected) {
    sender.correction = { label, at: example.at, against: 0 };
  } else if (correction && example.at > correction.at) {
    correction.against = label === correction.label ? 0 : correction.against + 1;
    if (correction.against >= OUTCOMES_TO_OVERRULE[correction.label]) sender.correction = undefined;
  }
  keepRecent(sites, example.site, site, MAX_SITES);
  keepRecent(senders, example.sender, sender, MAX_SENDERS);
}

export function readiness({ sites, senders }: Acquaintance, example: Example): Score['readiness'] {
  const site = sites.get(example.site);
  const sender = senders.get(example.sender);
  if (sender?.correction?.label === 'watch') return 'ready';
  if (!site || site.labels < LABELS_NEEDED) return 'site-too-new';
  if (sender) return 'ready';
  const { strangers } = site;
  const ignored =
    strangers.length >= STRANGERS_NEEDED && opened(strangers) <= strangers.length * STRANGERS_OPENED;
  return ignored ? 'ready' : 'sender-too-new';
}
