import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readUsageLog } from '../../cli/forecast/usage-log.ts';
import { DAY } from '../../shared/time.ts';
import { simulatedStays, visitsOf } from '../support/usage.ts';
import type { BenchOptions } from './run.ts';
import { hourly, type Log, nextApp, steps } from './usage/accuracy.ts';
import { inBrowser } from './usage/browser.ts';
import { search, speed } from './usage/search.ts';

/** The paper's three weeks, which only its own users' logs cover. */
const PAPER_FROM = Date.UTC(2022, 0, 3);
const PAPER_TO = PAPER_FROM + 21 * DAY;

async function readLogs(data: string | undefined): Promise<Log[]> {
  const folder = data && join(data, 'usage');
  if (!folder || !existsSync(folder)) {
    console.log('There is no --data folder with usage/*.csv, so the one log is simulated.\n');
    return [{ name: 'simulated', visits: visitsOf(simulatedStays({ days: 21 })) }];
  }
  const files = readdirSync(folder).filter((file) => file.endsWith('.csv'));
  return Promise.all(
    files
      .sort()
      .map(async (file) => ({ ...(await readUsageLog(join(folder, file))), name: file.slice(0, -4) })),
  );
}

export async function run({ data }: BenchOptions): Promise<void> {
  const logs = await readLogs(data);
  const weeks = logs
    .map(({ name, visits }) => ({
      name: `${name}, three weeks`,
      visits: visits.filter(({ at }) => at >= PAPER_FROM && at < PAPER_TO),
    }))
    .filter(({ visits }) => visits.length > 0);
  const searched = weeks.length > 0 ? weeks : logs.slice(0, 1);
  nextApp(logs);
  steps([...weeks, ...logs]);
  hourly(logs);
  await inBrowser();
  speed(searched.at(-1) as Log);
  search(searched);
}
