import type { Random } from '../../random.ts';

const [MOMENTUM, MEMORY, EPSILON] = [0.9, 0.999, 1e-7];

/** A block of weights with its gradient, updated by Adam. */
export class Parameters {
  readonly weights: Float64Array;
  readonly gradient: Float64Array;
  readonly #means: Float64Array;
  readonly #squares: Float64Array;
  #updates = 0;

  constructor(size: number) {
    this.weights = new Float64Array(size);
    this.gradient = new Float64Array(size);
    this.#means = new Float64Array(size);
    this.#squares = new Float64Array(size);
  }

  /** Glorot's uniform start, for a matrix with these many rows and columns together. */
  randomise(random: Random, fan: number): void {
    const limit = Math.sqrt(6 / fan);
    for (let k = 0; k < this.weights.length; k++) this.weights[k] = (2 * random() - 1) * limit;
  }

  /** Steps against the gradient, and clears it. */
  update(rate: number): void {
    const { weights, gradient } = this;
    const [means, squares] = [this.#means, this.#squares];
    this.#updates++;
    const step = (rate * Math.sqrt(1 - MEMORY ** this.#updates)) / (1 - MOMENTUM ** this.#updates);
    for (let k = 0; k < weights.length; k++) {
      const slope = gradient[k]!;
      const mean = MOMENTUM * means[k]! + (1 - MOMENTUM) * slope;
      const square = MEMORY * squares[k]! + (1 - MEMORY) * slope * slope;
      // The mean of a rarely used weight would decay into denormal numbers, which are very slow.
      means[k] = Math.abs(mean) < 1e-30 ? 0 : mean;
      squares[k] = square;
      weights[k]! -= (step * mean) / (Math.sqrt(square) + EPSILON);
    }
    gradient.fill(0);
  }
}
