import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Card } from '../../../shared/ui/card.tsx';
import { ChooseOne } from '../../../shared/ui/chips.tsx';
import { formatNumber } from '../../../shared/ui/format.ts';
import type { AppTime } from '../../../shared/usage/report-types.ts';
import { Bars } from '../charts/bars.tsx';
import { Numbers } from '../charts/chart.tsx';
import { appName, formatStay } from './names.ts';

const APPS_DRAWN = 8;
const PERIODS = [
  { value: 'todayMs', label: 'Today' },
  { value: 'weekMs', label: '7 days' },
] as const;

export function TimeCard({ time }: { time: AppTime[] }): VNode {
  const [period, setPeriod] = useState<'todayMs' | 'weekMs'>('weekMs');
  const used = time.filter((each) => each[period] > 0).sort((a, b) => b[period] - a[period]);
  const total = used.reduce((sum, each) => sum + each[period], 0);
  return (
    <Card
      title="Time per site"
      description={total > 0 ? `${formatStay(total)} at the computer.` : 'Nothing yet today.'}
      actions={<ChooseOne legend="Period" hideLegend options={PERIODS} value={period} onChange={setPeriod} />}
    >
      <Bars
        bars={used.slice(0, APPS_DRAWN).map((each) => ({
          label: appName(each.app),
          figure: formatStay(each[period]),
          parts: [{ value: each[period], colour: 'var(--chart-desktop)' }],
        }))}
      />
      {time.length > APPS_DRAWN && (
        <Numbers
          caption="Time per site"
          summary={`Show all ${formatNumber(time.length)}`}
          columns={['Site', ...PERIODS.map(({ label }) => label)]}
          rows={() =>
            time.map(({ app, todayMs, weekMs }) => [appName(app), formatStay(todayMs), formatStay(weekMs)])
          }
        />
      )}
    </Card>
  );
}
