import type { Example } from './example.ts';
import { type Category, categoriesOf, FEATURES, FIXED_CATEGORIES } from './features.ts';
import type { Label } from './observation.ts';
import { keepRecent, MAX_SENDERS, MAX_SITES } from './recency.ts';

export type LabelCounts = [desktop: number, watch: number];
type Table = Map<Category, LabelCounts>;

/** How often each label came up, in all and with each category of each feature. */
export interface Counts {
  labels: LabelCounts;
  /** The pairs of counts of every feature with fixed categories, end to end: far quicker than a map each. */
  grid: number[];
  /** By feature, for the others. */
  tables: (Table | null)[];
}

const SIZES = FEATURES.map((feature) => FIXED_CATEGORIES[feature] ?? 0);
const pairsBefore = (feature: number): number => SIZES.slice(0, feature).reduce((sum, size) => sum + size, 0);
const STARTS = FEATURES.map((_, feature) => 2 * pairsBefore(feature));
const EMPTY_GRID = Array.from({ length: 2 * pairsBefore(FEATURES.length) }, () => 0);
const LIMITS = FEATURES.map((feature) => (feature === 'title' ? MAX_SENDERS : MAX_SITES));
const UNSEEN: LabelCounts = [0, 0];

export function noCounts(): Counts {
  return { labels: [0, 0], grid: EMPTY_GRID.slice(), tables: SIZES.map((size) => (size ? null : new Map())) };
}

function placeOf(feature: number, category: Category): number {
  return (STARTS[feature] as number) + 2 * (category as number);
}

export function countsOf({ grid, tables }: Counts, feature: number, category: Category): LabelCounts {
  const table = tables[feature];
  if (table) return table.get(category) ?? UNSEEN;
  const place = placeOf(feature, category);
  return [grid[place] as number, grid[place + 1] as number];
}

/** Visits each of the feature's categories that has come up, with how often it has. */
export function forEachSeen(
  counts: Counts,
  feature: number,
  visit: (category: Category, total: number) => void,
): void {
  counts.tables[feature]?.forEach((cell, category) => {
    visit(category, cell[0] + cell[1]);
  });
  for (let category = 0; category < (SIZES[feature] as number); category++) {
    const cell = countsOf(counts, feature, category);
    if (cell[0] + cell[1] > 0) visit(category, cell[0] + cell[1]);
  }
}

/** P(category | desktop) / P(category | watch), with Laplace smoothing over the categories seen. */
export function likelihoodRatio(
  { labels, grid, tables }: Counts,
  feature: number,
  category: Category,
): number {
  const table = tables[feature];
  if (table) {
    const cell = table.get(category) ?? UNSEEN;
    return smoothed(cell[0], cell[1], labels, table.size);
  }
  let kinds = 0;
  const end = placeOf(feature, SIZES[feature] as number);
  for (let place = STARTS[feature] as number; place < end; place += 2)
    if (grid[place] || grid[place + 1]) kinds++;
  const place = placeOf(feature, category);
  return smoothed(grid[place] as number, grid[place + 1] as number, labels, kinds);
}

function smoothed(desktop: number, watch: number, labels: LabelCounts, kinds: number): number {
  return ((desktop + 1) * (labels[1] + (kinds || 1))) / ((watch + 1) * (labels[0] + (kinds || 1)));
}

export function priorOdds({ labels }: Counts): number {
  return (labels[0] + 1) / (labels[1] + 1);
}

type OnDrop = (feature: number, category: Category) => void;

function cellOf(table: Table, feature: number, category: Category, onDrop?: OnDrop): LabelCounts {
  const limit = LIMITS[feature] as number;
  const known = table.get(category);
  if (known && table.size <= limit / 2) return known;
  const cell = known ?? [0, 0];
  for (const dropped of keepRecent(table, category, cell, limit)) onDrop?.(feature, dropped);
  return cell;
}

export function count({ labels, grid, tables }: Counts, example: Example, label: Label, weight = 1): void {
  const side = label === 'desktop' ? 0 : 1;
  const categories = categoriesOf(example);
  labels[side] += weight;
  for (let feature = 0; feature < categories.length; feature++) {
    const category = categories[feature] as Category;
    const table = tables[feature];
    if (table) cellOf(table, feature, category)[side] += weight;
    else (grid[placeOf(feature, category) + side] as number) += weight;
  }
}

/** Adds `part`, or with a `sign` of -1 takes it out again. `onDrop` hears of categories that made room. */
export function add(to: Counts, part: Counts, sign: 1 | -1 = 1, onDrop?: OnDrop): void {
  to.labels[0] += sign * part.labels[0];
  to.labels[1] += sign * part.labels[1];
  for (let place = 0; place < to.grid.length; place++)
    (to.grid[place] as number) += sign * (part.grid[place] as number);
  to.tables.forEach((table, feature) => {
    if (!table) return;
    part.tables[feature]?.forEach((more, category) => {
      const cell = sign > 0 ? cellOf(table, feature, category, onDrop) : table.get(category);
      if (!cell) return;
      cell[0] += sign * more[0];
      cell[1] += sign * more[1];
      if (cell[0] + cell[1] <= 0) table.delete(category);
    });
  });
}
