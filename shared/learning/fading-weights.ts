import { DAY } from '../time.ts';

/** What is believed about a weight before any label: its variance around zero, and how long lessons last. */
export interface Prior {
  variance: number;
  memoryMs: number;
}

/** One input that is on: which weight it multiplies, and by how much. */
export interface Input {
  slot: number;
  value: number;
}

/** A label is treated as at most this late, so that old corrections and wrong clocks still teach. */
const MOST_LATENESS = DAY;
/** Smaller numbers are flushed to zero, since arithmetic on subnormal ones is slow. */
const NEGLIGIBLE = 1e-12;

/**
 * The arithmetic for a group of jointly Gaussian weights, each drifting back toward its prior at its own rate
 * (a Kalman filter over Ornstein-Uhlenbeck processes). The numbers themselves live in a `Float32Array` from
 * `offset` on: the means, then the lower triangle of the prior covariance minus the present one. So zeros mean
 * "nothing learned", and forgetting is a multiplication.
 */
export class FadingWeights {
  readonly length: number;
  private readonly priors: readonly Prior[];
  private readonly offset: number;
  private readonly scratch: Float64Array;

  constructor(priors: readonly Prior[], offset: number) {
    this.priors = priors;
    this.offset = offset;
    this.length = priors.length + (priors.length * (priors.length + 1)) / 2;
    this.scratch = new Float64Array(priors.length);
  }

  /** What one input adds to the log-odds, `elapsed` milliseconds after the last lesson. */
  contribution(values: Float32Array, input: Input, elapsed: number): number {
    return (values[this.offset + input.slot] as number) * input.value * this.kept(input.slot, elapsed);
  }

  /** Adds the mean and variance of the inputs' weighted sum to `sum`. Their slots must rise. */
  addTo(
    sum: { mean: number; variance: number },
    values: Float32Array,
    inputs: Input[],
    elapsed: number,
  ): void {
    const faded = this.scratch;
    let { mean, variance } = sum;
    for (let a = 0; a < inputs.length; a++) {
      const { slot, value } = inputs[a] as Input;
      const own = value * this.kept(slot, elapsed);
      const row = this.rowOf(slot);
      let learned = (values[row + slot] as number) * own;
      for (let b = 0; b < a; b++) {
        learned += 2 * (values[row + (inputs[b] as Input).slot] as number) * (faded[b] as number);
      }
      faded[a] = own;
      mean += (values[this.offset + slot] as number) * own;
      variance += (this.priors[slot] as Prior).variance * value * value - learned * own;
    }
    sum.mean = mean;
    sum.variance = variance;
  }

  /** Moves the weights forward in time. */
  fade(values: Float32Array, elapsed: number): void {
    const kept = this.scratch;
    let cell = this.offset + kept.length;
    for (let a = 0; a < kept.length; a++) {
      const own = this.priors[a] === this.priors[a - 1] ? (kept[a - 1] as number) : this.kept(a, elapsed);
      kept[a] = own;
      values[this.offset + a] = flush((values[this.offset + a] as number) * own);
      for (let b = 0; b <= a; b++, cell++)
        values[cell] = flush((values[cell] as number) * own * (kept[b] as number));
    }
  }

  /** Learns from a label `lateness` older than the last lesson, given its log-likelihood's slope and curvature. */
  update(values: Float32Array, inputs: Input[], lateness: number, slope: number, curvature: number): void {
    const gain = this.scratch.fill(0);
    for (const { slot, value } of inputs) {
      const faded = value * this.kept(slot, -lateness);
      gain[slot] = (gain[slot] as number) + (this.priors[slot] as Prior).variance * faded;
      // The slot's row of the triangle, then its column.
      let cell = this.rowOf(slot);
      for (let a = 0; a < gain.length; cell += a < slot ? 1 : a + 1, a++)
        gain[a] = (gain[a] as number) - (values[cell] as number) * faded;
    }
    let cell = this.offset + gain.length;
    for (let a = 0; a < gain.length; a++) {
      const own = gain[a] as number;
      values[this.offset + a] = (values[this.offset + a] as number) + own * slope;
      for (let b = 0; b <= a; b++, cell++)
        values[cell] = (values[cell] as number) + own * (gain[b] as number) * curvature;
    }
  }

  private kept(slot: number, elapsed: number): number {
    if (elapsed === 0) return 1;
    const distance = elapsed > 0 ? elapsed : Math.min(-elapsed, MOST_LATENESS);
    return Math.exp(-distance / (this.priors[slot] as Prior).memoryMs);
  }

  private rowOf(slot: number): number {
    return this.offset + this.priors.length + ((slot * (slot + 1)) >> 1);
  }
}

function flush(value: number): number {
  return Math.abs(value) < NEGLIGIBLE ? 0 : value;
}
