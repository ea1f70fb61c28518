import { EVALUATORS } from '../../../cli/forecast/evaluate.ts';
import type { UsageLog } from '../../../cli/forecast/usage-log.ts';
import { figure, formatTable } from '../../../cli/logs/table.ts';
import type { StepEvaluation } from '../../../shared/usage/steps/evaluation.ts';
import type { Visit } from '../../../shared/usage/visits.ts';
import { finish, type Work } from '../../../shared/usage/work.ts';

export interface Log {
  name: string;
  visits: Visit[];
}

export function print(title: string, header: string[], rows: string[][]): void {
  console.log(`${formatTable(title, header, rows)}\n`);
}

/** The result, and the seconds of processor time it took. */
export function timed<Result>(work: Work<Result>): [Result, number] {
  const before = process.cpuUsage();
  const result = finish(work);
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

const taskOf = ({ name, visits }: Log) => ({ log: { file: name, visits } as UsageLog, grid: false });

export function nextApp(logs: Log[]): void {
  const rows = logs.map((log) => {
    const markov = finish(EVALUATORS.markov(taskOf(log)));
    const [ranker, seconds] = timed(EVALUATORS.ranker(taskOf(log)));
    const gain = (ranker.top1 ?? 0) - (markov.top1 ?? 0);
    const misses = (1 - (ranker.top6 ?? 0)) / (1 - (markov.top6 ?? 0));
    const scores = [markov.top1, ranker.top1, gain, markov.top6, ranker.top6, misses];
    const perSwitch = (1000 * seconds) / log.visits.length;
    return [log.name, ...[...scores, markov.predictor1, markov.predictor2, perSwitch].map(figure)];
  });
  const scores = ['Markov top-1', 'ranker top-1', 'gain', 'Markov top-6', 'ranker top-6', 'share of misses'];
  print('Next app', ['log', ...scores, 'predictor 1', 'predictor 2', 'ranker ms/switch'], rows);
}

export const STEP_HEADER = ['accuracy', 'balanced', 'at changes'];

export function stepCells({ lstm, sameAsBefore }: StepEvaluation): string[] {
  return (['accuracy', 'balancedAccuracy', 'accuracyAtChanges'] as const).map(
    (key) => `${lstm[key]?.toFixed(4)} / ${sameAsBefore[key]?.toFixed(4)}`,
  );
}

export function steps(logs: Log[]): void {
  const rows = logs.map((log) => {
    const [result, seconds] = timed(EVALUATORS.lstm(taskOf(log)));
    return result ? [log.name, ...stepCells(result), seconds.toFixed(1)] : [log.name];
  });
  print(
    'LSTM / "same as before", with the best setting of the paper',
    ['log', ...STEP_HEADER, 'seconds'],
    rows,
  );
}

export function hourly(logs: Log[]): void {
  const rows = logs.map((log) => {
    const [result, seconds] = timed(EVALUATORS['lstm-hours'](taskOf(log)));
    if (!result) return [log.name];
    const { lstm, sameHourYesterday, mean, previousHour, zero } = result;
    const errors = [lstm, sameHourYesterday, mean, previousHour, zero];
    return [
      log.name,
      ...errors.map(({ mae, rmse }) => `${mae.toFixed(2)} / ${rmse.toFixed(2)}`),
      seconds.toFixed(1),
    ];
  });
  const models = ['stacked LSTM', 'same hour yesterday', 'mean', 'previous hour', 'zero'];
  print('Minutes per app and hour: MAE / RMSE', ['log', ...models, 'seconds'], rows);
}
