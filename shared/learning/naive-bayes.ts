import { type Classifier, sigmoid } from './classifier.ts';
import type { Example } from './example.ts';
import { type Category, categoriesOf, FEATURES } from './features.ts';
import type { Label } from './observation.ts';
import { keepRecent, MAX_SENDERS, MAX_SITES } from './recency.ts';

export type LabelCounts = [desktop: number, watch: number];

/** How often each label came up, in all and with each category of each feature. */
export interface Counts {
  labels: LabelCounts;
  tables: Map<Category, LabelCounts>[];
}

export function noCounts(): Counts {
  return { labels: [0, 0], tables: FEATURES.map(() => new Map()) };
}

/** `onDrop` hears of categories that made room for newer ones. */
export function count(
  { labels, tables }: Counts,
  categories: Category[],
  label: Label,
  weight: number,
  onDrop?: (feature: number, category: Category) => void,
): void {
  const side = label === 'desktop' ? 0 : 1;
  labels[side] += weight;
  for (let feature = 0; feature < tables.length; feature++) {
    const table = tables[feature] as Map<Category, LabelCounts>;
    const category = categories[feature] as Category;
    const limit = FEATURES[feature] === 'title' ? MAX_SENDERS : MAX_SITES;
    let cell = table.get(category);
    if (!cell || table.size > limit / 2) {
      cell ??= [0, 0];
      for (const dropped of keepRecent(table, category, cell, limit)) onDrop?.(feature, dropped);
    }
    cell[side] += weight;
  }
}

const UNSEEN: LabelCounts = [0, 0];

export function priorOdds({ labels }: Counts): number {
  return (labels[0] + 1) / (labels[1] + 1);
}

/** P(category | desktop) / P(category | watch), with Laplace smoothing. */
export function likelihoodRatio({ labels, tables }: Counts, feature: number, category: Category): number {
  const table = tables[feature] as Map<Category, LabelCounts>;
  const cell = table.get(category) ?? UNSEEN;
  const kinds = Math.max(1, table.size);
  return ((cell[0] + 1) * (labels[1] + kinds)) / ((cell[1] + 1) * (labels[0] + kinds));
}

/** Categorical naive Bayes over everything it has been taught: BL when taught once, POL when kept up. */
export class NaiveBayes implements Classifier {
  readonly counts: Counts;

  constructor(counts: Counts = noCounts()) {
    this.counts = counts;
  }

  predict(example: Example): number {
    const odds = categoriesOf(example).reduce<number>(
      (product, category, feature) => product * likelihoodRatio(this.counts, feature, category),
      priorOdds(this.counts),
    );
    return sigmoid(Math.log(odds));
  }

  learn(example: Example, label: Label, weight = 1): void {
    count(this.counts, categoriesOf(example), label, weight);
  }
}
