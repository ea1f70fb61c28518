import { Network, type Sample } from '../lstm/network.ts';
import { train } from '../lstm/train.ts';
import type { Work } from '../work.ts';
import { asTarget, mean } from './series.ts';

/** The autoencoder reads this many hours, and then writes them out again from its state alone. */
const WINDOW = 4;
/** Few enough that it cannot learn the rare windows by heart. */
const UNITS = 4;
const DRAWS = 600;
const SILENCE = new Float64Array(2);

export interface Cleaning {
  series: Float64Array[];
  /** Hours more than three standard deviations above their app's mean. */
  suspected: number;
  /** Those of them that the autoencoder could not reproduce either. Only they are cut down. */
  confirmed: number;
}

function threeSigma(values: Float64Array): number {
  const centre = mean(values);
  return centre + 3 * Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

/** The window that ends with `hour`. */
function copying(shares: Float64Array, hour: number): Omit<Sample, 'weight'> {
  const window = Array.from({ length: WINDOW }, (_, step) => shares[hour - WINDOW + 1 + step] ?? 0);
  return {
    inputs: [...window.map((share) => Float64Array.of(1, 4 * share)), ...window.map(() => SILENCE)],
    targets: [...window.map(() => null), ...window.map(asTarget)],
  };
}

/** The paper's 3-sigma cleaning, verified by an LSTM's reconstruction loss. For training data only. */
export function* cleanSeries(series: Float64Array[]): Work<Cleaning> {
  const network = new Network({ inputs: 2, layers: [UNITS], outputs: 2, steps: 2 * WINDOW });
  const folded = series.flatMap((shares) =>
    Array.from(shares, (_, hour) => ({ count: 1, sample: () => copying(shares, hour) })),
  );
  yield* train(network, folded, { batch: 16, rate: 0.03, draws: Math.min(DRAWS, folded.length) });

  const losses: Float64Array[] = [];
  for (const shares of series) {
    const loss = new Float64Array(shares.length);
    for (const [hour, share] of shares.entries()) {
      loss[hour] = Math.abs(network.predict(copying(shares, hour).inputs).at(-1)![0]! - share);
      yield;
    }
    losses.push(loss);
  }

  let [suspected, confirmed] = [0, 0];
  const cleaned = series.map((shares, app) => {
    const [limit, tolerated] = [threeSigma(shares), threeSigma(losses[app]!)];
    return shares.map((share, hour) => {
      if (share <= limit) return share;
      suspected++;
      if (losses[app]![hour]! <= tolerated) return share;
      confirmed++;
      return limit;
    });
  });
  return { series: cleaned, suspected, confirmed };
}
