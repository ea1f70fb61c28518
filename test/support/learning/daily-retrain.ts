import { chiSquare } from '../../../shared/learning/chi-square.ts';
import { localDay } from '../../../shared/learning/example.ts';
import { type Category, categoriesOf, FEATURES } from '../../../shared/learning/features.ts';
import { LABEL_DELAY, type Timeline } from '../../../shared/learning/replay.ts';
import { WINDOW_DAYS } from '../../../shared/learning/wtol.ts';

type Pair = [desktop: number, watch: number];
type Row = { day: number; side: 0 | 1; categories: Category[] };

function tableOf(rows: Row[], feature: number): Map<Category, Pair> {
  const table = new Map<Category, Pair>();
  for (const { side, categories } of rows) {
    const category = categories[feature] as Category;
    const pair = table.get(category);
    if (pair) pair[side]++;
    else table.set(category, side === 0 ? [1, 0] : [0, 1]);
  }
  return table;
}

function totals(rows: Row[]): Pair {
  const watch = rows.reduce((sum, { side }) => sum + side, 0);
  return [rows.length - watch, watch];
}

function train(rows: Row[]): (categories: Category[]) => number {
  const firstDay = [...new Set(rows.map(({ day }) => day))].at(-WINDOW_DAYS) ?? -Infinity;
  const window = rows.filter(({ day }) => day >= firstDay);
  const [ever, lately] = [totals(rows), totals(window)];
  const sum = (pair: Pair = [0, 0]): number => pair[0] + pair[1];
  const chosen = FEATURES.map((_, feature) => {
    const [all, recent] = [tableOf(rows, feature), tableOf(window, feature)];
    const { p } = chiSquare(
      [...all].map(([key, pair]) => [sum(pair) - sum(recent.get(key)), sum(recent.get(key))]),
    );
    return p > 0.05 ? { table: all, labels: ever } : { table: recent, labels: lately };
  });
  const joint = (categories: Category[], side: 0 | 1): number =>
    chosen.reduce(
      (product, { table, labels }, feature) =>
        (product * ((table.get(categories[feature] as Category)?.[side] ?? 0) + 1)) /
        (labels[side] + (table.size || 1)),
      lately[side] + 1,
    );
  return (categories) => 1 / (1 + joint(categories, 1) / joint(categories, 0));
}

/** WTOL the paper's way, written apart from the product's: trained from nothing before each day. */
export function retrainDaily({ steps }: Timeline): number[] {
  const rows = steps.map(({ example, label }) => ({
    at: example.at,
    day: localDay(example),
    side: label === 'desktop' ? (0 as const) : (1 as const),
    categories: categoriesOf(example),
  }));
  let predict = train([]);
  return rows.map(({ at, day, categories }, index) => {
    if (day !== rows[index - 1]?.day)
      predict = train(rows.slice(0, index).filter((row) => row.at + LABEL_DELAY <= at));
    return predict(categories);
  });
}
