import { chiSquare } from './chi-square.ts';
import type { ModelName } from './classifier.ts';
import { dateOf, localDay } from './example.ts';
import { type Category, categoriesOf, FEATURES } from './features.ts';
import { type FeatureTest, nameTests } from './insights.ts';
import { fScore, type Metrics, mean, measure, noConfusion, type Outcome, tally } from './metrics.ts';
import { replay, type Timeline } from './replay.ts';

export type ByModel<Value> = Partial<Record<ModelName, Value>>;

/** One person's log, by the paper's two protocols. */
export interface Evaluation {
  rows: number;
  scored: number;
  models: ByModel<Metrics>;
  /** It gives no probability, so it has no AUC or log loss. */
  alwaysDesktop: Pick<Metrics, 'precision' | 'recall' | 'fScore'>;
  byDay: { date: string; rows: number; fScore: ByModel<number | null> }[];
  /** The paper's single test of each feature: the rows before scoring starts against the rest. */
  features: FeatureTest[];
}

export interface Means {
  models: ByModel<Record<keyof Metrics, number | null>>;
  alwaysDesktop: Record<keyof Evaluation['alwaysDesktop'], number | null>;
  /** By each log's first, second, ... scored day with data, over the logs that have one. */
  byDay: { day: number; logs: number; fScore: ByModel<number | null> }[];
}

function byModel<Value>(models: readonly ModelName[], value: (model: ModelName) => Value): ByModel<Value> {
  return Object.fromEntries(models.map((model) => [model, value(model)]));
}

export function evaluate(timeline: Timeline, models: readonly ModelName[], onStep?: () => void): Evaluation {
  const predictions = byModel(models, (model) => replay(timeline, model, onStep));
  const scored = timeline.steps
    .map(({ example, label }, step) => ({ day: localDay(example), label, step }))
    .slice(timeline.scoredFrom);
  const outcomes = (model: ModelName, rows: typeof scored): Outcome[] =>
    rows.map(({ label, step }) => ({ label, pDesktop: predictions[model]?.[step] as number }));
  const always = measure(scored.map(({ label }) => ({ label, pDesktop: 1 })));
  return {
    rows: timeline.steps.length,
    scored: scored.length,
    models: byModel(models, (model) => measure(outcomes(model, scored))),
    alwaysDesktop: { precision: always.precision, recall: always.recall, fScore: always.fScore },
    byDay: [...Map.groupBy(scored, ({ day }) => day)]
      .sort((a, b) => a[0] - b[0])
      .map(([day, rows]) => ({
        date: dateOf(day),
        rows: rows.length,
        fScore: byModel(models, (model) => fScoreOf(outcomes(model, rows))),
      })),
    features: testPeriods(timeline),
  };
}

function fScoreOf(outcomes: Outcome[]): number | null {
  const confusion = noConfusion();
  for (const { pDesktop, label } of outcomes) tally(confusion, pDesktop, label);
  return fScore(confusion);
}

function testPeriods({ steps, scoredFrom }: Timeline): FeatureTest[] {
  const tables = FEATURES.map(() => new Map<Category, [number, number]>());
  steps.forEach(({ example }, step) => {
    categoriesOf(example).forEach((category, feature) => {
      const table = tables[feature] as Map<Category, [number, number]>;
      const periods = table.get(category);
      if (periods) periods[step < scoredFrom ? 0 : 1]++;
      else table.set(category, step < scoredFrom ? [1, 0] : [0, 1]);
    });
  });
  return nameTests(tables.map((table) => chiSquare([...table.values()])));
}

/** Every person counts the same, however many notifications they get. */
export function meansOver(logs: readonly Evaluation[], models: readonly ModelName[]): Means {
  const classification = (
    of: (log: Evaluation) => Evaluation['alwaysDesktop'] | undefined,
  ): Means['alwaysDesktop'] => ({
    precision: mean(logs.map((log) => of(log)?.precision)),
    recall: mean(logs.map((log) => of(log)?.recall)),
    fScore: mean(logs.map((log) => of(log)?.fScore)),
  });
  return {
    models: byModel(models, (model) => ({
      ...classification((log) => log.models[model]),
      auc: mean(logs.map((log) => log.models[model]?.auc)),
      logLoss: mean(logs.map((log) => log.models[model]?.logLoss)),
    })),
    alwaysDesktop: classification((log) => log.alwaysDesktop),
    byDay: Array.from({ length: Math.max(...logs.map(({ byDay }) => byDay.length)) }, (_, index) => {
      const days = logs.flatMap(({ byDay }) => byDay[index] ?? []);
      const fScores = byModel(models, (model) => mean(days.map((day) => day.fScore[model])));
      return { day: index + 1, logs: days.length, fScore: fScores };
    }),
  };
}
