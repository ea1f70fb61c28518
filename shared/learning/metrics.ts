import type { Label } from './observation.ts';

/** Desktop is the positive class, at a threshold of one half. */
export interface Confusion {
  labels: number;
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
}

export function noConfusion(): Confusion {
  return { labels: 0, truePositives: 0, falsePositives: 0, falseNegatives: 0 };
}

export function tally(confusion: Confusion, pDesktop: number, label: Label): void {
  confusion.labels++;
  if (pDesktop >= 0.5) confusion[label === 'desktop' ? 'truePositives' : 'falsePositives']++;
  else if (label === 'desktop') confusion.falseNegatives++;
}

/** Null when no notification was wanted on the desktop and none was predicted to be. */
export function fScore({ truePositives, falsePositives, falseNegatives }: Confusion): number | null {
  const weighed = 2 * truePositives + falsePositives + falseNegatives;
  return weighed === 0 ? null : (2 * truePositives) / weighed;
}
