import { type Classifier, probability } from './classifier.ts';
import { type Counts, count, likelihoodRatio, noCounts, priorOdds } from './counts.ts';
import type { Example } from './example.ts';
import { categoriesOf } from './features.ts';
import type { Label } from './observation.ts';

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
    return probability(odds);
  }

  learn(example: Example, label: Label, weight = 1): void {
    count(this.counts, example, label, weight);
  }
}
