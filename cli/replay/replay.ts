import { MODELS, type ModelName } from '../../shared/learning/classifier.ts';
import { evaluate, meansOver } from '../../shared/learning/evaluation.ts';
import { replay, type Timeline, timelineOf } from '../../shared/learning/replay.ts';
import { readLog } from '../logs/csv.ts';
import { withProgress } from '../logs/progress.ts';
import { notificationLog } from './notification-log.ts';
import { formatReport, type Report } from './report.ts';

export interface ReplayOptions {
  model?: ModelName;
  json?: boolean;
  predictions?: boolean;
}

export async function readTimeline(file: string): Promise<Timeline> {
  return timelineOf(await readLog(file, notificationLog));
}

/** What `cufflink replay` prints. Each file is one person, who starts with empty models. */
export async function replayLogs(files: string[], options: ReplayOptions): Promise<string> {
  // Every file is read first, so that a bad row is reported at once and no partial result is printed.
  const logs: { file: string; timeline: Timeline }[] = [];
  for (const file of files) logs.push({ file, timeline: await readTimeline(file) });
  const steps = logs.reduce((sum, { timeline }) => sum + timeline.steps.length, 0);

  if (options.predictions) {
    const predictions = withProgress('Replaying', steps, (advance) =>
      logs.flatMap(({ timeline }) =>
        inFileOrder(timeline, replay(timeline, options.model ?? 'wtol-plus', advance)),
      ),
    );
    return predictions.join('\n');
  }

  const models = options.model ? [options.model] : MODELS;
  const evaluations = withProgress('Replaying', steps * models.length, (advance) =>
    logs.map(({ file, timeline }) => ({ file, ...evaluate(timeline, models, advance) })),
  );
  const report: Report = { logs: evaluations, mean: meansOver(evaluations, models) };
  return options.json ? JSON.stringify(report, null, 2) : formatReport(report, models);
}

function inFileOrder({ steps }: Timeline, predictions: number[]): number[] {
  const ordered = predictions.slice();
  steps.forEach(({ row }, step) => {
    ordered[row] = predictions[step] as number;
  });
  return ordered;
}
