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

type OnDrop = (feature: number, category: Category) => void;

const LIMITS = FEATURES.map((feature) => (feature === 'title' ? MAX_SENDERS : MAX_SITES));

function cellOf({ tables }: Counts, feature: number, category: Category, onDrop?: OnDrop): LabelCounts {
  const table = tables[feature] as Map<Category, LabelCounts>;
  const limit = LIMITS[feature] as number;
  const known = table.get(category);
  if (known && table.size <= limit / 2) return known;
  const cell = known ?? [0, 0];
  for (const dropped of keepRecent(table, category, cell, limit)) onDrop?.(feature, dropped);
  return cell;
}

export function count(counts: Counts, example: Example, label: Label, weight = 1): void {
  const side = label === 'desktop' ? 0 : 1;
  const categories = categoriesOf(example);
  counts.labels[side] += weight;
  for (let feature = 0; feature < categories.length; feature++) {
    cellOf(counts, feature, categories[feature] as Category)[side] += weight;
  }
}

/** `onDrop` hears of categories that made room for newer ones. */
export function add(to: Counts, part: Counts, onDrop?: OnDrop): void {
  to.labels[0] += part.labels[0];
  to.labels[1] += part.labels[1];
  part.tables.forEach((table, feature) => {
    table.forEach((more, category) => {
      const cell = cellOf(to, feature, category, onDrop);
      cell[0] += more[0];
      cell[1] += more[1];
    });
  });
}

export function subtract(from: Counts, part: Counts): void {
  from.labels[0] -= part.labels[0];
  from.labels[1] -= part.labels[1];
  from.tables.forEach((table, feature) => {
    part.tables[feature]?.forEach((gone, category) => {
      const cell = table.get(category);
      if (!cell) return;
      cell[0] -= gone[0];
      cell[1] -= gone[1];
      if (cell[0] + cell[1] <= 0) table.delete(category);
    });
  });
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
    count(this.counts, example, label, weight);
  }
}
