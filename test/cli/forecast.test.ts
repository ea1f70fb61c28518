import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { forecastLogs } from '../../cli/forecast/forecast.ts';
import { DAY } from '../../shared/time.ts';
import { MONDAY, simulatedStays, spell, visitsOf } from '../support/usage.ts';

const folder = mkdtempSync(join(tmpdir(), 'cufflink-forecast-'));
afterAll(() => rmSync(folder, { recursive: true }));

let saved = 0;
function save(visits, header = 'time,app') {
  const path = join(folder, `${++saved}.csv`);
  writeFileSync(
    path,
    [header, ...visits.map(({ at, app }) => `${new Date(at).toISOString()},${app}`)].join('\n'),
  );
  return path;
}
const cufflink = (...args) =>
  spawnSync(process.execPath, ['cli/main.ts', 'forecast', ...args], { encoding: 'utf8' });
const predictions = async (file, model) =>
  (await forecastLogs([file], { model, predictions: true })).split('\n').map((line) => JSON.parse(line));
const results = async (file, options) =>
  JSON.parse(await forecastLogs([file], { json: true, ...options })).logs[0];

const visits = visitsOf(simulatedStays({ days: 6, sites: 4, meanStayMs: 1_200_000 }));
const log = save(visits);

test('prints every model beside its baselines', () => {
  const { status, stdout, stderr } = cufflink(log);
  expect([status, stderr]).toEqual([0, '']);
  for (const row of [
    'Markov',
    'ranker',
    'LSTM',
    'same as before',
    'stacked LSTM',
    'same hour yesterday',
    'mean',
  ]) {
    expect(stdout).toMatch(new RegExp(`^${row}  +\\d`, 'm'));
  }
  expect(stdout).not.toMatch(/NaN|undefined/);
});

test.each(['markov', 'ranker'])('the scores of %s are those of its printed predictions', async (model) => {
  const guesses = await predictions(log, model);
  expect(guesses).toHaveLength(visits.length);
  const hits = visits.map(({ app }, row) => guesses[row][0] === app).slice(Math.floor(visits.length * 0.8));
  const { models } = await results(log, { model });
  expect(Object.keys(models)).toEqual([model]);
  expect(models[model].top1).toBe(hits.filter(Boolean).length / hits.length);
});

test('predictions keep the order of a file that is written newest first', async () => {
  const tied = visits.map((visit, row) => (row === 10 ? { ...visit, at: visits[9].at } : visit));
  expect(await predictions(save(tied.toReversed()))).toEqual((await predictions(save(tied))).toReversed());
});

test('the error of the hourly forecast is that of its printed predictions', async () => {
  const hours = await predictions(log, 'lstm-hours');
  const error =
    hours.reduce((sum, { forecast, actual }) => sum + Math.abs(forecast - actual), 0) / hours.length;
  expect((await results(log, { model: 'lstm-hours' })).models['lstm-hours'].lstm.mae).toBeCloseTo(error, 9);
});

test('--grid tries the settings that the log is long enough for', async () => {
  const { models } = await results(save(spell('ab'.repeat(17))), { model: 'lstm', grid: true });
  expect(models.lstm.trials).toHaveLength(9);
  expect(models.lstm.trials.map(({ setting }) => setting)).toContainEqual(models.lstm.setting);
});

test('--from and --to select a period', async () => {
  const { rows } = await results(log, { model: 'markov', from: '2024-01-02', to: '2024-01-03' });
  expect(rows).toBe(visits.filter(({ at }) => at >= MONDAY + DAY && at < MONDAY + 2 * DAY).length);
});

test('an immersive column feeds the third predictor', async () => {
  const flagged = spell('ab'.repeat(10)).map(({ at, app }) => ({ at, app: `${app},${app === 'a'}` }));
  expect(
    (await results(save(flagged, 'time,app,immersive'), { model: 'markov' })).models.markov.predictor3,
  ).toBe(1);
});

test('a log of one row is reported as too short', async () => {
  const report = await forecastLogs([save(spell('a'))], {});
  expect(report.match(/too short/g)).toHaveLength(2);
  expect(report).not.toMatch(/NaN|undefined/);
});

test.each([
  [save(spell('ab'), 'time,site'), {}, 'the header lacks "app"'],
  [save(spell('ab')), { model: 'lstm', predictions: true }, 'too short for the LSTM classifier'],
  [save([{ at: 2e11, app: 'a' }, ...spell('ba')]), { model: 'lstm-hours' }, 'it runs from 1976 to 2024'],
  [log, { model: 'ranker', grid: true }, 'ranker has none'],
  [log, { from: 'soon' }, '--from: the time "soon" is not a date'],
  [log, { from: '2030-01-01' }, 'no row lies between'],
])('names the cause of bad input (%#)', (file, options, cause) =>
  expect(forecastLogs([file], options)).rejects.toThrow(cause),
);
