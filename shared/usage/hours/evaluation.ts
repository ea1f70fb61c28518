import { DAY, HOUR, MINUTE, SECOND } from '../../time.ts';
import { DAYS_TO_FORECAST } from '../report-types.ts';
import { type Range, split } from '../split.ts';
import { type Visit, withoutRepeats } from '../visits.ts';
import type { Work } from '../work.ts';
import { forecastHour, trainForecasters } from './forecaster.ts';
import { HOURS_A_DAY, hourlyShares, mean, mostUsed, startOfHour, staysOf } from './series.ts';

/** The paper counts a forecast this close as right. */
const TOLERANCE_MS = 10 * SECOND;
const LONGEST_LOG_YEARS = 5;

/** Per app and hour. */
export interface HourErrors {
  /** Mean absolute error, in minutes. */
  mae: number;
  /** Root mean squared error, in minutes. */
  rmse: number;
  withinTenSeconds: number;
}

export interface HourEvaluation {
  apps: string[];
  hoursScored: number;
  /** The stack with the least squared error on the validation part. Only it is tested. */
  layers: number[];
  anomalies: { suspected: number; confirmed: number };
  lstm: HourErrors;
  sameHourYesterday: HourErrors;
  /** Each app's mean before the test part. */
  mean: HourErrors;
  previousHour: HourErrors;
  zero: HourErrors;
}

export interface HourPrediction {
  at: number;
  app: string;
  forecast: number;
  actual: number;
}

export const minutesOf = (share: number): number => (share * HOUR) / MINUTE;

export function* hourErrors(
  series: Float64Array[],
  [from, to]: Range,
  forecast: (shares: Float64Array, hour: number, app: number) => number,
): Work<HourErrors> {
  let [absolute, squared, close] = [0, 0, 0];
  for (let hour = from; hour < to; hour++) {
    for (const [app, shares] of series.entries()) {
      const error = Math.abs(forecast(shares, hour, app) - shares[hour]!);
      absolute += error;
      squared += error ** 2;
      if (error * HOUR <= TOLERANCE_MS) close++;
    }
    yield;
  }
  const count = series.length * (to - from);
  return {
    mae: minutesOf(absolute / count),
    rmse: minutesOf(Math.sqrt(squared / count)),
    withinTenSeconds: close / count,
  };
}

/** Forecasts each hour of the last fifth from the hours before it. Null for a log that is too short. */
export function* evaluateHours(
  visits: Visit[],
  stacks: number[][],
  onPrediction?: (prediction: HourPrediction) => void,
): Work<HourEvaluation | null> {
  const [first, last] = [visits[0], visits.at(-1)];
  if (!first || !last || last.at - first.at < DAYS_TO_FORECAST * DAY) return null;
  if (last.at - first.at > LONGEST_LOG_YEARS * 366 * DAY) {
    const [from, to] = [first, last].map(({ at }) => new Date(at).getUTCFullYear());
    throw new Error(
      `it runs from ${from} to ${to}, and hourly forecasts take ${LONGEST_LOG_YEARS} years at most`,
    );
  }
  const start = startOfHour(first.at, first.utcOffset);
  const { training, validation, test } = split(0, Math.floor((last.at - start) / HOUR));
  const stays = staysOf(withoutRepeats(visits));
  const apps = mostUsed(stays, start, start + training[1] * HOUR);
  if (apps.length === 0) return null;
  const series = yield* hourlyShares(stays, apps, start, test[1]);

  const known = series.map((shares) => shares.subarray(...training));
  const { networks, ...anomalies } = yield* trainForecasters(known, stacks);
  const errors: number[] = [];
  for (const each of networks) {
    errors.push(
      (yield* hourErrors(series, validation, (shares, hour) => forecastHour(each, shares, hour))).rmse,
    );
  }
  const network = networks[errors.indexOf(Math.min(...errors))]!;
  const means = series.map((shares) => mean(shares.subarray(0, test[0])));
  const lstm = yield* hourErrors(series, test, (shares, hour, app) => {
    const share = forecastHour(network, shares, hour);
    const at = start + hour * HOUR;
    onPrediction?.({ at, app: apps[app]!, forecast: minutesOf(share), actual: minutesOf(shares[hour]!) });
    return share;
  });
  return {
    apps,
    hoursScored: test[1] - test[0],
    layers: network.shape.layers,
    anomalies,
    lstm,
    sameHourYesterday: yield* hourErrors(series, test, (shares, hour) => shares[hour - HOURS_A_DAY]!),
    mean: yield* hourErrors(series, test, (_shares, _hour, app) => means[app]!),
    previousHour: yield* hourErrors(series, test, (shares, hour) => shares[hour - 1]!),
    zero: yield* hourErrors(series, test, () => 0),
  };
}
