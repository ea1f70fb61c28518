import { describe, expect, test } from 'vitest';
import { chiSquare } from '../../../shared/learning/chi-square.ts';
import { evaluate } from '../../../shared/learning/evaluation.ts';
import { exampleOf } from '../../../shared/learning/example.ts';
import { nameTests } from '../../../shared/learning/insights.ts';
import { measure } from '../../../shared/learning/metrics.ts';
import { NaiveBayes } from '../../../shared/learning/naive-bayes.ts';
import { replay, timelineOf } from '../../../shared/learning/replay.ts';
import { Wtol } from '../../../shared/learning/wtol.ts';
import { DAY } from '../../../shared/time.ts';
import { retrainDaily } from '../../support/learning/daily-retrain.ts';
import { observation, START, simulatedLog } from '../../support/learning/simulated-log.ts';

const example = (sender, changes = {}) => exampleOf(observation(changes), sender);

describe('chi-square', () => {
  test("reproduces the paper's Table 6", () => {
    const { statistic, degrees, p } = chiSquare([
      [25, 53],
      [29, 99],
      [7, 23],
    ]);
    expect([statistic.toFixed(3), degrees, p.toFixed(3)]).toEqual(['2.345', 2, '0.310']);
  });

  test("reproduces its Table 7, with Yates' correction", () => {
    const { statistic, degrees, p } = chiSquare([
      [36, 62],
      [21, 10],
    ]);
    expect([statistic.toFixed(3), degrees, p.toFixed(4)]).toEqual(['7.967', 1, '0.0048']);
  });

  test('pools rare categories', () => {
    const rare = [
      [3, 0],
      [0, 2],
      [4, 1],
      [2, 2],
    ];
    expect(chiSquare([[40, 50], [30, 20], ...rare])).toEqual(
      chiSquare([
        [40, 50],
        [30, 20],
        [9, 5],
      ]),
    );
  });

  test.each([
    [[]],
    [[[9, 9]]],
    [
      [
        [0, 50],
        [0, 70],
      ],
    ],
  ])('finds nothing to compare in %j', (table) => {
    expect(chiSquare(table)).toEqual({ statistic: 0, degrees: 0, p: 1 });
  });
});

test('naive Bayes gives the posterior worked out by hand', () => {
  const model = new NaiveBayes();
  for (const label of ['desktop', 'desktop', 'watch']) model.learn(example('a'), label);
  model.learn(example('b'), 'watch', 2);
  // Only the sender varies. Desktop: 3/7 × 3/4. Watch: 4/7 × 2/5.
  expect(model.predict(example('a'))).toBeCloseTo(9 / 28 / (9 / 28 + 8 / 35), 12);
});

describe('WTOL', () => {
  test('equals a full retrain each day', () => {
    const timeline = timelineOf([...simulatedLog({ days: 50, perDay: 40, oneOffs: 0.1, changeOn: 25 })]);
    const expected = retrainDaily(timeline);
    const errors = replay(timeline, 'wtol').map((p, step) => Math.abs(p - expected[step]));
    expect(Math.max(...errors)).toBeLessThan(1e-12);
  });

  test('windows a feature that drifts and keeps all history for one that does not', () => {
    const model = new Wtol();
    for (const row of timelineOf([...simulatedLog({ days: 40, perDay: 40, changeOn: 26 })]).steps) {
      model.learn(row.example, row.label);
    }
    const invariant = Object.fromEntries(nameTests(model.state.tests).map((t) => [t.feature, t.invariant]));
    expect(invariant).toMatchObject({ site: false, title: false, time_of_day: true });
  });

  test('counts days that have data, and leaves a very late label out of the window', () => {
    const model = new Wtol();
    for (let day = 1; day <= 20; day++) model.learn(example('a', { at: START + day * 30 * DAY }), 'watch');
    model.learn(example('a', { at: START }), 'desktop');
    expect(model.state.window.labels).toEqual([0, 14]);
    expect(model.state.all.labels).toEqual([1, 20]);
  });

  test('beats POL, which beats BL, after a change; WTOL+ beats all three', () => {
    const timeline = timelineOf([...simulatedLog({ days: 80, perDay: 40, changeOn: 30 })]);
    const { models } = evaluate(timeline, ['bl', 'pol', 'wtol', 'wtol-plus']);
    const aucs = Object.values(models).map(({ auc }) => auc);
    expect(aucs).toEqual([...new Set(aucs)].sort());
  });
});

test('metrics match a case worked out by hand', () => {
  const outcomes = [
    [0.9, 'desktop'],
    [0.6, 'watch'],
    [0.4, 'desktop'],
    [0.4, 'watch'],
    [0.7, 'watch'],
  ];
  expect(measure(outcomes.map(([pDesktop, label]) => ({ pDesktop, label })))).toEqual({
    precision: 1 / 3,
    recall: 1 / 2,
    fScore: 0.4,
    auc: 3.5 / 6,
    logLoss: expect.closeTo(-Math.log(0.9 * 0.4 * 0.4 * 0.6 * 0.3) / 5, 12),
  });
});
