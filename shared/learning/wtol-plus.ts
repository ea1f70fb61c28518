import { DAY, HOUR } from '../time.ts';
import { type Classifier, sigmoid } from './classifier.ts';
import type { Example } from './example.ts';
import type { Cause, Influences } from './explanation.ts';
import type { Label } from './observation.ts';
import { keepRecent, MAX_SENDERS } from './recency.ts';
import { newWtolState, Wtol, type WtolState } from './wtol.ts';

type Weight = [mean: number, variance: number, at: number];

const TERMS: { cause: Cause; key: (example: Example) => string; variance: number; memory: number }[] = [
  { cause: 'habit', key: () => '', variance: 0.3, memory: 100 * DAY },
  { cause: 'site', key: ({ site }) => site, variance: 0.7, memory: 100 * DAY },
  { cause: 'title', key: ({ sender }) => sender, variance: 1, memory: 100 * DAY },
  { cause: 'conversation', key: ({ title }) => title, variance: 0.5, memory: HOUR },
];

export interface WtolPlusState {
  wtol: WtolState;
  weights: Map<string, Weight>;
}

export function newWtolPlusState(): WtolPlusState {
  return { wtol: newWtolState(), weights: new Map() };
}

/** WTOL's log-odds, corrected by a Bayesian logistic regression whose weights fade toward their prior. */
export class WtolPlus implements Classifier {
  readonly state: WtolPlusState;
  readonly wtol: Wtol;

  constructor(state: WtolPlusState = newWtolPlusState()) {
    this.state = state;
    this.wtol = new Wtol(state.wtol);
  }

  predict(example: Example): number {
    return this.combine(example, this.weightsOf(example)).p;
  }

  influences(example: Example): Influences {
    const weights = this.weightsOf(example);
    return new Map(TERMS.map(({ cause }, term) => [cause, weights[term]?.[1][0] ?? 0]));
  }

  learn(example: Example, label: Label, weight = 1): void {
    const weights = this.weightsOf(example);
    const { p, variance } = this.combine(example, weights);
    const curvature = weight * p * (1 - p);
    const step = (weight * (Number(label === 'desktop') - p)) / (1 + curvature * variance);
    for (const [key, [mean, own, at]] of weights) {
      const narrowed = own - (own * own * curvature) / (1 + curvature * variance);
      keepRecent(this.state.weights, key, [mean + own * step, narrowed, at], 2 * MAX_SENDERS);
    }
    this.wtol.learn(example, label, weight);
  }

  private combine(example: Example, weights: [string, Weight][]): { p: number; variance: number } {
    let logOdds = 0.3 * Math.max(-4, Math.min(4, this.wtol.logOdds(example)));
    let variance = 0;
    for (const [, weight] of weights) {
      logOdds += weight[0];
      variance += weight[1];
    }
    return { p: sigmoid(logOdds / Math.sqrt(1 + (Math.PI * variance) / 8)), variance };
  }

  private weightsOf(example: Example): [string, Weight][] {
    return TERMS.map((term, index) => {
      const key = `${index}${term.key(example)}`;
      const [mean, variance, at] = this.state.weights.get(key) ?? [0, term.variance, example.at];
      const kept = Math.exp(-Math.abs(example.at - at) / term.memory);
      return [key, [mean * kept, term.variance + (variance - term.variance) * kept * kept, example.at]];
    });
  }
}
