import { seededRandom } from '../../random.ts';
import { softmax } from '../softmax.ts';
import { FEATURES, MAX_CANDIDATES, TALLY_FEATURES } from './features.ts';

const HIDDEN = 16;
const RATE = 0.08;
const DAMPING = 1;
const MEMORY = 0.9995;
/** The weights lie in this order: straight from the features, to each hidden unit, from the hidden units. */
const FROM_HIDDEN = (HIDDEN + 1) * FEATURES;
const SIZE = FROM_HIDDEN + HIDDEN;

export interface ScorerState {
  weights: Float64Array;
  /** Each weight's fading sum of squared gradients. */
  squares: Float64Array;
}

/** Before anything is learned, every tally counts a little in an app's favour. */
export function untrainedScorer(): ScorerState {
  const random = seededRandom(1);
  const weights = Float64Array.from({ length: SIZE }, (_, index) =>
    index < FEATURES ? (index < TALLY_FEATURES ? 0.15 : 0) : (random() - 0.5) * 0.6,
  );
  return { weights, squares: new Float64Array(SIZE) };
}

/** A softmax over candidates. Each is scored by the same small network, which learns at every switch. */
export class Scorer {
  readonly #state: ScorerState;
  readonly #hidden = new Float64Array(MAX_CANDIDATES * HIDDEN);
  readonly #gradient = new Float64Array(SIZE);

  constructor(state: ScorerState) {
    this.#state = state;
  }

  /** One probability per row, and a last one for "none of these". */
  score(rows: Float64Array, count: number): Float64Array {
    const { weights } = this.#state;
    const scores = new Float64Array(count + 1);
    const weigh = (row: number, unit: number): number => {
      let sum = 0;
      for (let k = 0; k < FEATURES; k++) sum += rows[row * FEATURES + k]! * weights[unit * FEATURES + k]!;
      return sum;
    };
    for (let row = 0; row < count; row++) {
      scores[row] = weigh(row, 0);
      for (let unit = 0; unit < HIDDEN; unit++) {
        const value = Math.max(0, weigh(row, unit + 1));
        this.#hidden[row * HIDDEN + unit] = value;
        scores[row]! += value * weights[FROM_HIDDEN + unit]!;
      }
    }
    return softmax(scores);
  }

  /** One step on the log loss of the last `score`. `chosen` is -1 for none of the rows. */
  learn(rows: Float64Array, probabilities: Float64Array, chosen: number): void {
    const { weights, squares } = this.#state;
    const gradient = this.#gradient.fill(0);
    const blame = (row: number, unit: number, error: number): void => {
      for (let k = 0; k < FEATURES; k++) gradient[unit * FEATURES + k]! += error * rows[row * FEATURES + k]!;
    };
    for (let row = 0; row < probabilities.length - 1; row++) {
      const error = probabilities[row]! - Number(row === chosen);
      blame(row, 0, error);
      for (let unit = 0; unit < HIDDEN; unit++) {
        const value = this.#hidden[row * HIDDEN + unit]!;
        gradient[FROM_HIDDEN + unit]! += error * value;
        if (value > 0) blame(row, unit + 1, error * weights[FROM_HIDDEN + unit]!);
      }
    }
    for (let k = 0; k < SIZE; k++) {
      squares[k] = MEMORY * squares[k]! + gradient[k]! ** 2;
      weights[k]! -= (RATE * gradient[k]!) / Math.sqrt(squares[k]! + DAMPING);
    }
  }
}
