import { Command, Option } from 'commander';
import type { ForecastOptions } from './forecast.ts';
import { FORECAST_MODELS } from './models.ts';

export const forecastCommand: Command = new Command('forecast')
  .description('score the usage models on logs of the app in front, one person per file')
  .argument('<file...>', 'CSV with the columns time and app')
  .addOption(new Option('--model <name>', 'run only this model').choices(FORECAST_MODELS))
  .option('--grid', 'search the settings of the LSTMs on the validation part; takes minutes')
  .option('--from <time>', 'leave out the rows before this date or time')
  .option('--to <time>', 'leave out the rows from this date or time on')
  .option('--json', 'print the report as JSON')
  .addOption(
    new Option(
      '--predictions',
      'print only the predictions, as lines of JSON; by ranker unless --model is given',
    ).conflicts('json'),
  )
  .action(async (files: string[], options: ForecastOptions) => {
    const { forecastLogs } = await import('./forecast.ts');
    console.log(await forecastLogs(files, options));
  });
