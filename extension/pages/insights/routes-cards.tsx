import { barY } from '@observablehq/plot';
import type { VNode } from 'preact';
import { ROUTE_NAMES } from '../../../shared/routing/explain.ts';
import { ROUTES, type Route } from '../../../shared/routing/settings.ts';
import { siteName } from '../../../shared/text.ts';
import { Card } from '../../../shared/ui/card.tsx';
import { formatNumber, formatPercent } from '../../../shared/ui/format.ts';
import { BARE_AXIS, formatHour, grid, wholeNumbers } from '../charts/axes.ts';
import { Bars } from '../charts/bars.tsx';
import { Chart, Legend, Numbers } from '../charts/chart.tsx';
import { linkTo } from '../hooks/use-location.ts';
import { type RouteCounts, sumOf, type Totals } from './totals.ts';

const SITES_DRAWN = 7;
const ROUTE_COLUMNS = [...ROUTES.map((route) => ROUTE_NAMES[route]), 'Total'];

const colourOf = (route: Route): string => `var(--chart-${route})`;

function cellsOf(counts: RouteCounts): string[] {
  return [...ROUTES.map((route) => counts[route]), sumOf(counts)].map(formatNumber);
}

function RouteLegend({ totals }: { totals: Totals }): VNode {
  const used = ROUTES.filter((route) => totals.byHour.some((counts) => counts[route] > 0));
  return <Legend entries={used.map((route) => ({ label: ROUTE_NAMES[route], colour: colourOf(route) }))} />;
}

export function RoutesBySite({ totals }: { totals: Totals }): VNode {
  const { bySite, notifications } = totals;
  const [busiest] = bySite;
  return (
    <Card
      title="Routes by site"
      description={
        busiest &&
        `${siteName(busiest[0])} sends ${formatPercent(sumOf(busiest[1]) / notifications)} of your notifications.`
      }
    >
      <RouteLegend totals={totals} />
      <Bars
        bars={bySite.slice(0, SITES_DRAWN).map(([site, counts]) => ({
          label: siteName(site),
          href: linkTo('review', { site }),
          figure: formatNumber(sumOf(counts)),
          parts: ROUTES.map((route) => ({
            value: counts[route],
            colour: colourOf(route),
            title: `${ROUTE_NAMES[route]}: ${formatNumber(counts[route])}`,
          })),
        }))}
      />
      <Numbers
        caption="Routes by site"
        summary={bySite.length > SITES_DRAWN ? `Show all ${formatNumber(bySite.length)} sites` : undefined}
        columns={['Site', ...ROUTE_COLUMNS]}
        rows={() => bySite.map(([site, counts]) => [siteName(site), ...cellsOf(counts)])}
      />
    </Card>
  );
}

export function RoutesByHour({ totals }: { totals: Totals }): VNode {
  const { byHour } = totals;
  const hours = [...byHour.keys()];
  const sums = byHour.map(sumOf);
  const busiest = sums.indexOf(Math.max(...sums));
  const finding = `The busiest hour is between ${formatHour(busiest)} and ${formatHour(busiest + 1)}.`;
  const cells = byHour.flatMap((counts, hour) =>
    ROUTES.map((route) => ({ hour, route, count: counts[route] })),
  );
  return (
    <Card title="Routes by hour" description={finding}>
      <RouteLegend totals={totals} />
      <Chart
        summary={`Notifications in each hour of the day, by route. ${finding}`}
        inputs={[byHour]}
        draw={() => ({
          height: 210,
          marginTop: 8,
          marginRight: 0,
          x: {
            ...BARE_AXIS,
            domain: hours,
            ticks: [0, 6, 12, 18],
            tickFormat: formatHour,
            padding: 0.2,
          },
          y: { ...BARE_AXIS, ticks: 4, nice: 4, tickFormat: wholeNumbers },
          marks: [
            grid(4),
            barY(
              cells.filter(({ count }) => count > 0),
              {
                x: 'hour',
                y: 'count',
                fill: ({ route }) => colourOf(route),
                title: ({ hour, route, count }) =>
                  `${formatHour(hour)}\n${ROUTE_NAMES[route as Route]}: ${formatNumber(count)}`,
                tip: true,
              },
            ),
          ],
        })}
      />
      <Numbers
        caption="Routes by hour"
        columns={['Hour', ...ROUTE_COLUMNS]}
        rows={() => byHour.map((counts, hour) => [formatHour(hour), ...cellsOf(counts)])}
      />
    </Card>
  );
}
