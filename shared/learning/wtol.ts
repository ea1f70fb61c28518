import { type ChiSquare, chiSquare, type PeriodCounts, SIGNIFICANCE } from './chi-square.ts';
import { type Classifier, probability } from './classifier.ts';
import {
  add,
  type Counts,
  count,
  countsOf,
  forEachSeen,
  likelihoodRatio,
  noCounts,
  priorOdds,
} from './counts.ts';
import { type Example, localDay } from './example.ts';
import { type Category, categoriesOf, FEATURES } from './features.ts';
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
    return probability(this.odds(example));
  }

  odds(example: Example): number {
    const categories = categoriesOf(example);
    let odds = priorOdds(this.state.window);
    for (let feature = 0; feature < categories.length; feature++) {
      odds *= this.ratio(feature, categories[feature] as Category);
    }
    return odds;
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
    let part = noCounts();
    labelled.forEach(({ example, label }, index) => {
      count(part, example, label);
      const next = labelled[index + 1];
      if (next && localDay(next.example) === localDay(example)) return;
      this.absorb(localDay(example), part);
      if (next) part = noCounts();
    });
    this.testFeatures();
  }

  /** Takes ownership of `part`. A day older than the whole window passes straight through it. */
  private absorb(day: number, part: Counts): void {
    const { all, window, days } = this.state;
    add(all, part, 1, this.dropFromWindow);
    add(window, part);
    const before = days.findLastIndex((entry) => entry.day <= day);
    if (days[before]?.day === day) add(days[before].counts, part);
    else days.splice(before + 1, 0, { day, counts: part });
    const oldest = days.length > WINDOW_DAYS && days.shift();
    if (oldest) add(window, oldest.counts, -1);
  }

  private testFeatures(): void {
    const { all, window } = this.state;
    this.state.tests = FEATURES.map((_, feature) => {
      const periods: PeriodCounts[] = [];
      forEachSeen(all, feature, (category, ever) => {
        const cell = countsOf(window, feature, category);
        const recent = cell[0] + cell[1];
        periods.push([ever - recent, recent]);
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
