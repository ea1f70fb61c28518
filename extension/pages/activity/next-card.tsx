import type { VNode } from 'preact';
import { Card } from '../../../shared/ui/card.tsx';
import { formatCount, formatDuration, formatNumber, formatPercent } from '../../../shared/ui/format.ts';
import type { UsageReport } from '../../../shared/usage/report-types.ts';
import { Bars } from '../charts/bars.tsx';
import { appName, appPhrase } from './names.ts';

export function NextCard({ report: { next, soon, preloads } }: { report: UsageReport }): VNode {
  const likeliest = soon?.guesses[0];
  return (
    <Card
      title="Likely next"
      description={
        next?.guesses.length
          ? `Where you will probably go after ${appPhrase(next.after)}.`
          : 'This fills in once you have switched between a few sites.'
      }
    >
      <Bars
        bars={(next?.guesses ?? []).map(({ app, probability }) => ({
          label: appName(app),
          figure: formatPercent(probability),
          parts: [{ value: probability, colour: 'var(--chart-both)' }],
        }))}
      />
      {soon && likeliest && (
        <p class="muted small">
          Likeliest to be in front in {formatDuration(soon.inMs)}: {appPhrase(likeliest.app)} (
          {formatPercent(likeliest.probability)}).
        </p>
      )}
      {preloads.reloaded > 0 && (
        <p class="muted small">
          Cufflink reloaded {formatCount(preloads.reloaded, 'sleeping tab')} ahead of time, and you went to{' '}
          {formatNumber(preloads.hits)} soon after.
        </p>
      )}
    </Card>
  );
}
