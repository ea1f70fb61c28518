import { Command, Option } from 'commander';
import { MODELS } from '../../shared/learning/classifier.ts';
import type { ReplayOptions } from './replay.ts';

export const replayCommand: Command = new Command('replay')
  .description('score the routing models on notification logs, one person per file')
  .argument('<file...>', 'CSV with the columns time, site and label')
  .addOption(new Option('--model <name>', 'run only this model').choices(MODELS))
  .option('--json', 'print the report as JSON')
  .addOption(
    new Option(
      '--predictions',
      'print only P(desktop), a line per row; by wtol-plus unless --model is given',
    ).conflicts('json'),
  )
  .action(async (files: string[], options: ReplayOptions) => {
    const { replayLogs } = await import('./replay.ts');
    console.log(await replayLogs(files, options));
  });
