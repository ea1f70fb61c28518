import { formatTable } from '../../cli/logs/table.ts';
import { DAY } from '../../shared/time.ts';
import { cufflink, forwardWhenIdle, mirrorEverything } from './week/policies.ts';
import { live, type Tally } from './week/user.ts';
import { MONDAY, simulateWeek } from './week/week.ts';

const FROZEN_SEED = 1;
const OTHER_SEEDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
const POLICIES = {
  'Mirror everything': mirrorEverything,
  'Forward after 10 idle minutes': forwardWhenIdle,
  Cufflink: cufflink,
};
const COLUMNS: Record<keyof Tally, string> = {
  notifications: 'Notifications',
  buzzes: 'Buzzes',
  silentUpdates: 'Silent updates',
  needlessBanners: 'Needless banners',
  late: 'Wanted, late',
  lateInBurst: 'Of those, in a burst',
  urgentDelayed: 'Urgent, delayed',
};

function report(title: string, seeds: number[]): void {
  const fortnights = seeds.map((seed) => [simulateWeek(seed), simulateWeek(seed + 1000, MONDAY + 7 * DAY)]);
  const runs = Object.values(POLICIES).map((policy) => fortnights.map((weeks) => live(weeks, policy)));
  for (const [week, name] of ['first week, from a blank model', 'second week'].entries()) {
    const mean = (policy: number, key: keyof Tally): number =>
      (runs[policy] ?? []).reduce((sum, tallies) => sum + (tallies[week]?.[key] ?? 0), 0) / seeds.length;
    const keys = Object.keys(COLUMNS) as (keyof Tally)[];
    const rows = Object.keys(POLICIES).map((label, policy) => [
      label,
      ...keys.map((key) => mean(policy, key).toFixed(1)),
    ]);
    const share = (key: keyof Tally, baseline: number): string =>
      `${Math.round((100 * mean(2, key)) / mean(baseline, key))}%`;
    console.log(formatTable(`${title}: ${name} (simulated)`, ['Policy', ...Object.values(COLUMNS)], rows));
    console.log(
      `Buzzes: ${share('buzzes', 0)} of mirroring (target 25%). Needless banners: ${share('needlessBanners', 0)} (50%).`,
      `Late: ${share('late', 1)} of the idle rule (50%).\n`,
    );
  }
}

export function run(): void {
  report('The frozen seed', [FROZEN_SEED]);
  report(`Mean of ${OTHER_SEEDS.length} other seeds`, OTHER_SEEDS);
}
