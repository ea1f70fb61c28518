import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '../../cli/build/build.ts';
import { ROOT } from '../../cli/paths.ts';
import { countFreePlan } from './relay/free-plan.ts';
import { compareThroughput } from './relay/throughput.ts';

export async function run() {
  await build(['relay']);
  // The system's temporary folder may be in memory, where syncing to disk costs nothing.
  const scratch = mkdtempSync(join(ROOT, 'dist/bench-'));
  try {
    await compareThroughput(scratch);
    await countFreePlan(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
