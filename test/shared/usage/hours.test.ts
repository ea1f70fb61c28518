import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../shared/time.ts';
import { cleanSeries } from '../../../shared/usage/hours/anomalies.ts';
import { evaluateHours, hourErrors } from '../../../shared/usage/hours/evaluation.ts';
import { forecastHour, STACKS } from '../../../shared/usage/hours/forecaster.ts';
import { trainHours } from '../../../shared/usage/hours/outlook.ts';
import { hourlyShares, startOfHour, staysOf } from '../../../shared/usage/hours/series.ts';
import { Network } from '../../../shared/usage/lstm/network.ts';
import { Ranker } from '../../../shared/usage/ranker/ranker.ts';
import { buildReport, catchUp } from '../../../shared/usage/report.ts';
import { trainSteps } from '../../../shared/usage/steps/outlook.ts';
import { finish } from '../../../shared/usage/work.ts';
import { LUNCH, MONDAY, simulatedStays, visitsOf } from '../../support/usage.ts';

const stays = simulatedStays({ days: 12 });
const now = MONDAY + 11 * DAY + 12.5 * HOUR;
const past = stays
  .filter(({ start }) => start < now)
  .map((stay) => ({ ...stay, end: Math.min(stay.end, now) }));
const hours = finish(trainHours(past, now, 0));
const untrained = () => ({
  ranker: new Ranker(),
  steps: null,
  hours: null,
  preloads: { reloaded: 0, hits: 0 },
});

test('time is shared among the hours, without time away or a computer left on', () => {
  const rows = Object.entries({ a: 30, b: 135, away: 150, c: 180, d: 500 });
  const visits = rows.map(([app, minute]) => ({ app, at: minute * MINUTE, utcOffset: 0 }));
  const series = finish(hourlyShares(staysOf(visits), ['a', 'b', 'away', 'c'], 0, 4));
  expect(series.map((shares) => [...shares])).toEqual([
    [0.5, 1, 0.25, 0],
    [0, 0, 0.25, 0],
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ]);
  expect(startOfHour(MONDAY + 10 * MINUTE, 330)).toBe(MONDAY - 30 * MINUTE);
});

test('errors are in minutes', () => {
  const errors = finish(hourErrors([Float64Array.of(1, 0, 0.1)], [1, 3], () => 0));
  expect(errors).toEqual({ mae: 3, rmse: expect.closeTo(Math.sqrt(18)), withinTenSeconds: 0.5 });
});

test('cleaning cuts down a freak hour and spares a habit that is also beyond 3 sigma', () => {
  const series = (share) => Float64Array.from({ length: 960 }, (_, hour) => share(hour));
  const habit = series((hour) => (hour % 24 === 9 ? 0.8 : 0));
  const freak = series((hour) => (hour === 300 ? 1 : 0.02));
  const { series: cleaned, suspected, confirmed } = finish(cleanSeries([habit, freak]));
  expect([suspected, confirmed]).toEqual([41, 1]);
  expect(cleaned[0]).toEqual(habit);
  expect(cleaned[1][300]).toBeLessThan(0.15);
});

test('a forecast reads nothing from its own hour or later', () => {
  const network = Network.restore(hours.network);
  const shares = Float64Array.from({ length: 400 }, (_, hour) => (hour % 7) / 7);
  for (const hour of [1, 23, 24, 25, 380]) {
    const forecast = forecastHour(network, shares, hour);
    expect(forecastHour(network, shares.slice().fill(1, hour), hour)).toBe(forecast);
    expect(forecastHour(network, shares.slice().fill(1, hour - 1), hour)).not.toBe(forecast);
  }
});

test('on a simulated routine the stacked LSTM beats the mean and the previous hour', () => {
  const { lstm, mean, previousHour } = finish(evaluateHours(visitsOf(stays), STACKS.slice(0, 1)));
  expect(lstm.rmse).toBeLessThan(0.8 * Math.min(mean.rmse, previousHour.rmse));
});

test('the report shows time, transitions and each model, from the history up to now', () => {
  const models = { ...untrained(), hours, steps: finish(trainSteps(past, now)) };
  finish(catchUp(models.ranker, past, () => 0));
  expect(finish(catchUp(models.ranker, past, () => 0))).toBe(0);
  const { time, transitions, next, soon, hourly } = finish(buildReport(models, past, now, () => 0));

  expect(time.reduce((sum, { todayMs }) => sum + todayMs, 0)).toBe(3.5 * HOUR);
  expect(transitions.apps[0]).toBe('https://site0.example');
  expect(transitions.probabilities.map((row, index) => row[index])).toEqual(Array(8).fill(0));
  expect([next.after, next.guesses.length]).toEqual([LUNCH, 6]);
  expect(soon.guesses).not.toHaveLength(0);
  const lunch = hourly.apps.find(({ app }) => app === LUNCH).hours;
  expect(lunch.map(({ start }) => (start - now) / HOUR + 24.5)).toEqual([...Array(26).keys()]);
  const [eleven, twelve, coming] = lunch.slice(-3);
  expect([eleven.actual, coming.actual]).toEqual([0, null]);
  expect(twelve.forecast).toBeGreaterThan(eleven.forecast + 15);
  expect(hourly.error.forecast).toBeLessThan(hourly.error.mean);
});

test('the last day is not trained on', () => {
  const changed = past.map((stay) => (stay.start > now - DAY + HOUR ? { ...stay, app: LUNCH } : stay));
  expect(finish(trainHours(changed, now, 0)).network).toEqual(hours.network);
});

test('a short or empty history gives no forecast', () => {
  const recent = past.filter(({ start }) => start > now - 2 * DAY);
  for (const history of [recent, []]) {
    expect([finish(trainHours(history, now, 0)), finish(trainSteps(history, now))]).toEqual([null, null]);
  }
  expect(finish(buildReport(untrained(), [], now, () => 0))).toMatchObject({
    time: [],
    next: null,
    hourly: null,
  });
});

test('today begins at local midnight on the day the clocks change', () => {
  const offsetAt = (at) => (at < MONDAY + HOUR ? 60 : 120);
  const allNight = [{ app: 'a', start: MONDAY - 5 * HOUR, end: MONDAY + 5 * HOUR }];
  const [{ todayMs }] = finish(buildReport(untrained(), allNight, MONDAY + 5 * HOUR, offsetAt)).time;
  expect(todayMs).toBe(6 * HOUR);
});
