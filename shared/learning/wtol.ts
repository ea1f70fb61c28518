import { type ChiSquare, chiSquare, type PeriodCounts, SIGNIFICANCE } from './chi-square.ts';
import { type Classifier, sigmoid } from './classifier.ts';
import { type Example, localDay } from './example.ts';
import { type Category, categoriesOf, FEATURES } from './features.ts';
import { add, type Counts, count, likelihoodRatio, noCounts, priorOdds, subtract } from './naive-bayes.ts';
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
    const part = noCounts();
    count(part, example, label, weight);
    this.absorb(today, part);
  }

  /** The paper's daily update: counts the labels, then tests the features. */
  learnBatch(labelled: readonly { example: Example; label: Label }[]): void {
    const parts = new Map<number, Counts>();
    for (const { example, label } of labelled) {
      const day = localDay(example);
      if (!parts.has(day)) parts.set(day, noCounts());
      count(parts.get(day) as Counts, example, label);
    }
    for (const [day, part] of parts) this.absorb(day, part);
    this.testFeatures();
  }

  /** Takes ownership of `part`. A day older than the whole window passes straight through it. */
  private absorb(day: number, part: Counts): void {
    const { all, window, days } = this.state;
    add(all, part, this.dropFromWindow);
    add(window, part);
    const before = days.findLastIndex((entry) => entry.day <= day);
    if (days[before]?.day === day) add(days[before].counts, part);
    else days.splice(before + 1, 0, { day, counts: part });
    const oldest = days.length > WINDOW_DAYS && days.shift();
    if (oldest) subtract(window, oldest.counts);
  }

  private testFeatures(): void {
    const { all, window } = this.state;
    this.state.tests = all.tables.map((table, feature) => {
      const periods: PeriodCounts[] = [];
      table.forEach((ever, category) => {
        const cell = window.tables[feature]?.get(category);
        const recent = cell ? cell[0] + cell[1] : 0;
        periods.push([ever[0] + ever[1] - recent, recent]);
      });
      return chiSquare(periods);
    });
  }

  private ratio(feature: number, category: Category): number {
    const { all, window, tests } = this.state;
    return likelihoodRatio((tests[feature] as ChiSquare).p > SIGNIFICANCE ? all : window, feature, category);
  }

  private readonly dropFromWindow = (feature: number, category: Category): void => {
    this.state.window.tables[feature]?.delete(category);
    for (const { counts } of this.state.days) counts.tables[feature]?.delete(category);
  };
}
