import { Network } from '../lstm/network.ts';
import { type Folded, train } from '../lstm/train.ts';
import { portion, type Work } from '../work.ts';
import { type Cleaning, cleanSeries } from './anomalies.ts';
import { asTarget, HOURS_A_DAY, mean } from './series.ts';

const LOOK_BACK = 3;
const DAYS_RECALLED = 14;
/** How far into the past a forecast reads. */
export const HOURS_READ: number = DAYS_RECALLED * HOURS_A_DAY + LOOK_BACK + 1;
const INPUTS = 5;
const DRAWS = 2000;

/** The units of the stacked layers. The first is the default, and a search tries them all. */
export const STACKS: number[][] = [
  [8, 8],
  [16, 16],
  [8, 8, 8],
  [16, 16, 16],
];

/** What the app's own past says about `hour`. It reads nothing from that hour on. */
function outlook(shares: Float64Array, hour: number): Float64Array {
  const ago = (hours: number): number => shares[hour - hours] ?? 0;
  const days = Math.max(1, Math.min(DAYS_RECALLED, Math.floor(hour / HOURS_A_DAY)));
  const lastDay = mean(shares.subarray(Math.max(0, hour - HOURS_A_DAY), Math.max(0, hour)));
  let [usual, around] = [0, 0];
  for (let day = 1; day <= days; day++) {
    const then = day * HOURS_A_DAY;
    usual += ago(then) / days;
    around += (ago(then + 1) + 2 * ago(then) + ago(then - 1)) / (4 * days);
  }
  // Roots keep the apps that are used for a minute or two from looking like zero.
  return Float64Array.of(ago(1), Math.sqrt(ago(1)), usual, Math.sqrt(around), Math.sqrt(lastDay)).map(
    (x) => 2 * x,
  );
}

function inputsFor(shares: Float64Array, hour: number): Float64Array[] {
  return Array.from({ length: LOOK_BACK }, (_, step) => outlook(shares, hour - LOOK_BACK + 1 + step));
}

/** The share of `hour` that the app will be in front, from the hours before it. */
export function forecastHour(network: Network, shares: Float64Array, hour: number): number {
  return network.predict(inputsFor(shares, hour)).at(-1)![0]!;
}

/**
 * The paper's univariate regression, once for each stack. One network serves all of a person's apps,
 * since most have too few hours of use to train their own.
 */
export function* trainForecasters(
  series: Float64Array[],
  stacks: number[][],
): Work<{ networks: Network[] } & Omit<Cleaning, 'series'>> {
  const { series: cleaned, ...counts } = yield* portion(0.1, cleanSeries(series));
  const folded: Folded[] = [];
  for (const shares of cleaned) {
    // Before its first use an app looks like one that was given up, yet it is sure to be used.
    for (let hour = shares.findIndex((share) => share > 0) + 1; hour < shares.length; hour++) {
      const sample: Folded['sample'] = () => ({
        inputs: inputsFor(shares, hour),
        targets: [...Array<null>(LOOK_BACK - 1).fill(null), asTarget(shares[hour]!)],
      });
      folded.push({ count: 1, sample });
    }
    yield;
  }
  const networks = stacks.map(
    (layers) => new Network({ inputs: INPUTS, layers, outputs: 2, steps: LOOK_BACK }),
  );
  for (const network of networks) {
    const regime = { batch: 16, rate: 0.02, draws: DRAWS };
    yield* portion(0.9 / stacks.length, train(network, folded, regime));
  }
  return { networks, ...counts };
}
