import { DAY, HOUR } from '../../time.ts';
import { Network, type SavedNetwork } from '../lstm/network.ts';
import { DAYS_TO_FORECAST, type HourForecast, type HourlyReport } from '../report-types.ts';
import type { Work } from '../work.ts';
import { hourErrors, minutesOf } from './evaluation.ts';
import { forecastHour, HOURS_READ, STACKS, trainForecasters } from './forecaster.ts';
import { HOURS_A_DAY, hourlyShares, mean, mostUsed, type Stay, startOfHour } from './series.ts';

export const HOURS_TRAINED_MS: number = 42 * DAY;
export const HOURS_READ_MS: number = (HOURS_READ + HOURS_A_DAY + 1) * HOUR;

export interface SavedHours {
  trainedAt: number;
  /** The first hour of the history. */
  since: number;
  apps: string[];
  /** Each app's mean share of the hours trained on. */
  means: number[];
  network: SavedNetwork;
  /** Each app's share of the hours up to the one of training, by the hour's start. */
  forecasts: Map<number, number>[];
}

/** Leaves out the last day, so that every forecast the user is shown is for an hour the network never saw. */
export function* trainHours(stays: Stay[], now: number, utcOffset: number): Work<SavedHours | null> {
  const thisHour = startOfHour(now, utcOffset);
  const first = stays.find(({ end }) => end > now - HOURS_TRAINED_MS)?.start ?? now;
  if (now - first < DAYS_TO_FORECAST * DAY) return null;
  const since = startOfHour(first, utcOffset);
  const apps = mostUsed(stays, since, thisHour - DAY);
  if (apps.length === 0) return null;
  const hours = (thisHour - since) / HOUR;
  const series = yield* hourlyShares(stays, apps, since, hours);
  const known = series.map((shares) => shares.subarray(0, hours - HOURS_A_DAY));
  const network = (yield* trainForecasters(known, STACKS.slice(0, 1))).networks[0]!;

  const forecasts: Map<number, number>[] = [];
  for (const shares of series) {
    const byStart = new Map<number, number>();
    for (let hour = hours - HOURS_A_DAY; hour <= hours; hour++) {
      byStart.set(since + hour * HOUR, forecastHour(network, shares, hour));
      yield;
    }
    forecasts.push(byStart);
  }
  return { trainedAt: now, since, apps, means: known.map(mean), network: network.save(), forecasts };
}

/** The stored forecasts, carried on to the coming hour, beside what happened. */
export function* reportHours(
  saved: SavedHours,
  stays: Stay[],
  now: number,
  utcOffset: number,
): Work<HourlyReport> {
  const network = Network.restore(saved.network);
  const thisHour = startOfHour(now, utcOffset);
  const known = Math.round((thisHour - saved.since) / HOUR);
  const current = Math.min(Math.max(known, 2 * HOURS_A_DAY), HOURS_READ + HOURS_A_DAY);
  const startOf = (hour: number): number => thisHour - (current - hour) * HOUR;
  const series = yield* hourlyShares(stays, saved.apps, startOf(0), current + 1);
  const forecast = (shares: Float64Array, hour: number, app: number): number =>
    saved.forecasts[app]?.get(startOf(hour)) ?? forecastHour(network, shares, hour);

  const lastDay: [number, number] = [current - HOURS_A_DAY, current];
  const error = {
    forecast: (yield* hourErrors(series, lastDay, forecast)).mae,
    sameHourYesterday: (yield* hourErrors(series, lastDay, (shares, hour) => shares[hour - HOURS_A_DAY]!))
      .mae,
    mean: (yield* hourErrors(series, lastDay, (_shares, _hour, app) => saved.means[app]!)).mae,
  };

  const apps: HourlyReport['apps'] = [];
  for (const [app, shares] of series.entries()) {
    const hours: HourForecast[] = [];
    for (let hour = lastDay[0]; hour <= current; hour++) {
      const [expected, actual] = [forecast(shares, hour, app), shares[hour]!];
      hours.push({ start: startOf(hour), forecast: minutesOf(expected), actual: minutesOf(actual) });
    }
    // The rest of the hour under way is taken to go as forecast.
    shares[current]! += forecast(shares, current, app) * (1 - (now - thisHour) / HOUR);
    const coming = minutesOf(forecastHour(network, shares, current + 1));
    apps.push({
      app: saved.apps[app]!,
      hours: [...hours, { start: thisHour + HOUR, forecast: coming, actual: null }],
    });
    yield;
  }
  return { trainedAt: saved.trainedAt, apps, error };
}
