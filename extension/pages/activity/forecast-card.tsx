import { barY, dot, lineY, pointerX, tip } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Card } from '../../../shared/ui/card.tsx';
import { formatNumber, formatTime, formatWeekday } from '../../../shared/ui/format.ts';
import {
  DAYS_TO_FORECAST,
  type HourForecast,
  type HourlyReport,
} from '../../../shared/usage/report-types.ts';
import { BARE_AXIS, formatHour, grid, NO_FIGURE, thinned } from '../charts/axes.ts';
import { Chart, Legend, Numbers } from '../charts/chart.tsx';
import { appName, appPhrase } from './names.ts';

const TITLE = 'Hour by hour';
const ACTUAL = { label: 'What happened', colour: 'var(--chart-desktop)' };
const FORECAST = { label: 'Forecast', colour: 'var(--chart-watch)', dashes: 'none' };

const minutes = (value: number | null): string =>
  value === null ? NO_FIGURE : `${formatNumber(Math.round(value))} min`;
const hourName = (start: number): string => `${formatWeekday(start)} ${formatTime(start)}`;

function ForecastChart({ hours, summary }: { hours: HourForecast[]; summary: string }): VNode {
  const starts = hours.map(({ start }) => start);
  const highest = Math.max(10, ...hours.flatMap(({ forecast, actual }) => [forecast, actual ?? 0]));
  const underWay = hours.findLast(({ actual }) => actual !== null);
  const describe = (hour: HourForecast): string =>
    `${hourName(hour.start)}\n${FORECAST.label}: ${minutes(hour.forecast)}\n${hour === underWay ? 'So far' : ACTUAL.label}: ${minutes(hour.actual)}`;
  return (
    <Chart
      summary={summary}
      inputs={[hours]}
      draw={(width) => ({
        height: 220,
        marginTop: 8,
        marginLeft: 52,
        marginRight: 8,
        x: {
          ...BARE_AXIS,
          type: 'band',
          domain: starts,
          padding: 0.25,
          ticks: thinned(starts.slice(0, -1).reverse(), width, 90),
          tickFormat: (start: number) =>
            start === underWay?.start ? 'Now' : formatHour(new Date(start).getHours()),
        },
        y: { ...BARE_AXIS, domain: [0, highest], nice: 4, ticks: 4, tickFormat: minutes },
        marks: [
          grid(4),
          barY(hours, {
            x: 'start',
            y: (hour: HourForecast) => hour.actual ?? 0,
            fill: ACTUAL.colour,
            fillOpacity: (hour: HourForecast) => (hour === underWay ? 0.5 : 1),
          }),
          lineY(hours, {
            x: 'start',
            y: 'forecast',
            stroke: FORECAST.colour,
            strokeWidth: 2,
            curve: 'monotone-x',
          }),
          dot(hours, { x: 'start', y: 'forecast', r: 3.5, fill: FORECAST.colour, stroke: 'var(--surface)' }),
          tip(hours, pointerX({ x: 'start', y: 'forecast', title: describe, lineHeight: 1.3 })),
        ],
      })}
    />
  );
}

export function ForecastCard({ hourly }: { hourly: HourlyReport | null }): VNode {
  const [chosen, setChosen] = useState('');
  const shown = hourly?.apps.find(({ app }) => app === chosen) ?? hourly?.apps[0];
  if (!hourly || !shown) {
    return (
      <Card
        title={TITLE}
        description={`The forecast needs ${DAYS_TO_FORECAST} days of activity. It is then trained while you are away from the computer.`}
      />
    );
  }
  const { error } = hourly;
  const finding = `In the coming hour, Cufflink expects ${minutes(shown.hours.at(-1)?.forecast ?? 0)} on ${appPhrase(shown.app)}.`;
  return (
    <Card
      title={TITLE}
      description={finding}
      actions={
        <select
          aria-label="Site to forecast"
          value={shown.app}
          onChange={(event) => setChosen(event.currentTarget.value)}
        >
          {hourly.apps.map(({ app }) => (
            <option key={app} value={app}>
              {appName(app)}
            </option>
          ))}
        </select>
      }
    >
      <Legend entries={[ACTUAL, FORECAST]} />
      <ForecastChart
        hours={shown.hours}
        summary={`Minutes in each of the last 24 hours, beside the forecast. ${finding}`}
      />
      <Numbers
        caption="Minutes by hour"
        summary="Show the statistics"
        columns={['Hour', FORECAST.label, ACTUAL.label]}
        rows={() =>
          shown.hours
            .toReversed()
            .map(({ start, forecast, actual }) => [hourName(start), minutes(forecast), minutes(actual)])
        }
      >
        <p class="muted">
          Over the last 24 hours the forecast was off by {formatNumber(error.forecast)} minutes per site and
          hour, on average. Repeating the same hour of the day before would have been off by{' '}
          {formatNumber(error.sameHourYesterday)}, and always guessing the mean by {formatNumber(error.mean)}.
          The network was not trained on these hours.
        </p>
      </Numbers>
    </Card>
  );
}
