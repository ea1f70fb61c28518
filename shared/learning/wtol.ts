import { type ChiSquare, chiSquare, type PeriodCounts, SIGNIFICANCE } from './chi-square.ts';
import { type Classifier, sigmoid } from './classifier.ts';
import { type Example, localDay } from './example.ts';
import { type Category, categoriesOf, FEATURES } from './features.ts';
import { type Counts, count, likelihoodRatio, noCounts, priorOdds } from './naive-bayes.ts';
import type { Label } from './observation.ts';

/** Days that have data, so that a holiday does not empty the window. */
export const WINDOW_DAYS = 14;

export interface WtolState {
  all: Counts;
  window: Counts;
  /** What each day added to the window, oldest first, to be taken out again when the day leaves it. */
  days: { day: number; counts: Counts }[];
  /** The latest test of each feature: the window against everything older. */
  tests: ChiSquare[];
}

export function newWtolState(): WtolState {
  return { all: noCounts(), window: noCounts(), days: [], tests: FEATURES.map(() => chiSquare([])) };
}

/** Naive Bayes in which a feature draws on all history only while its distribution holds still. */
export class Wtol implements Classifier {
  readonly state: WtolState;

  constructor(state: WtolState = newWtolState()) {
    this.state = state;
  }

  predict(example: Example): number {
    return sigmoid(this.logOdds(example));
  }

  logOdds(example: Example): number {
    const categories = categoriesOf(example);
    let odds = priorOdds(this.state.window);
    for (let feature = 0; feature < categories.length; feature++) {
      odds *= this.ratio(feature, categories[feature] as Category);
    }
    return Math.log(odds);
  }

  /** What each feature adds to the log-odds. */
  contributions(example: Example): number[] {
    return categoriesOf(example).map((category, feature) => Math.log(this.ratio(feature, category)));
  }

  /** Counts at once, and tests the features when a new day's first label comes. */
  learn(example: Example, label: Label, weight = 1): void {
    const today = localDay(example);
    if (!this.state.days.some(({ day }) => day === today)) this.testFeatures();
    this.count(example, label, weight);
  }

  count(example: Example, label: Label, weight = 1): void {
    const { all, window, days } = this.state;
    const categories = categoriesOf(example);
    count(all, categories, label, weight, this.dropFromWindow);
    const today = this.countsOfDay(localDay(example));
    if (!today) return;
    count(window, categories, label, weight);
    count(today, categories, label, weight);
    const oldest = days.length > WINDOW_DAYS && days.shift();
    if (oldest) subtract(window, oldest.counts);
  }

  testFeatures(): void {
    const { all, window } = this.state;
    this.state.tests = all.tables.map((table, feature) => {
      const periods: PeriodCounts[] = [];
      for (const [category, ever] of table) {
        const cell = window.tables[feature]?.get(category);
        const recent = cell ? cell[0] + cell[1] : 0;
        periods.push([ever[0] + ever[1] - recent, recent]);
      }
      return chiSquare(periods);
    });
  }

  private ratio(feature: number, category: Category): number {
    const { all, window, tests } = this.state;
    return likelihoodRatio((tests[feature] as ChiSquare).p > SIGNIFICANCE ? all : window, feature, category);
  }

  /** Undefined for a label so late that its day has left the window. */
  private countsOfDay(day: number): Counts | undefined {
    const { days } = this.state;
    const before = days.findLastIndex((entry) => entry.day <= day);
    if (days[before]?.day === day) return days[before].counts;
    if (before < 0 && days.length === WINDOW_DAYS) return undefined;
    const counts = noCounts();
    days.splice(before + 1, 0, { day, counts });
    return counts;
  }

  private readonly dropFromWindow = (feature: number, category: Category): void => {
    this.state.window.tables[feature]?.delete(category);
    for (const { counts } of this.state.days) counts.tables[feature]?.delete(category);
  };
}

function subtract(from: Counts, part: Counts): void {
  from.labels[0] -= part.labels[0];
  from.labels[1] -= part.labels[1];
  from.tables.forEach((table, feature) => {
    for (const [category, gone] of part.tables[feature] ?? []) {
      const cell = table.get(category);
      if (!cell) continue;
      cell[0] -= gone[0];
      cell[1] -= gone[1];
      if (cell[0] + cell[1] <= 0) table.delete(category);
    }
  });
}
