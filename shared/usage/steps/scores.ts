import { add } from '../visits.ts';

/** The paper's five metrics, and one that repeating the last step cannot win. */
export interface StepScores {
  accuracy: number;
  /** The mean recall over the apps that occur. */
  balancedAccuracy: number;
  /** These three are means over apps, weighted by how often each occurs. */
  precision: number;
  recall: number;
  fScore: number;
  /** Accuracy at the steps whose app differs from the step before. Null when there are none. */
  accuracyAtChanges: number | null;
}

export class StepScorer {
  readonly #actual = new Map<string, number>();
  readonly #predicted = new Map<string, number>();
  readonly #right = new Map<string, number>();
  #changes = 0;
  #changesRight = 0;

  /** The second half of `window` is what `predicted` should have been. */
  count(window: string[], predicted: string[], times: number): void {
    for (const [step, guess] of predicted.entries()) {
      const app = window[predicted.length + step]!;
      const right = guess === app ? times : 0;
      add(this.#actual, app, times);
      add(this.#predicted, guess, times);
      add(this.#right, app, right);
      if (app === window[predicted.length + step - 1]) continue;
      this.#changes += times;
      this.#changesRight += right;
    }
  }

  scores(): StepScores {
    let [total, right, recalls, precision, fScore] = [0, 0, 0, 0, 0];
    for (const [app, actual] of this.#actual) {
      const hits = this.#right.get(app) ?? 0;
      const predicted = this.#predicted.get(app) ?? 0;
      total += actual;
      right += hits;
      recalls += hits / actual;
      precision += hits && (actual * hits) / predicted;
      fScore += (actual * 2 * hits) / (actual + predicted);
    }
    return {
      accuracy: right / total,
      balancedAccuracy: recalls / this.#actual.size,
      precision: precision / total,
      recall: right / total,
      fScore: fScore / total,
      accuracyAtChanges: this.#changes > 0 ? this.#changesRight / this.#changes : null,
    };
  }
}
