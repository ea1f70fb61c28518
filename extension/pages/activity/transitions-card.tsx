import type { VNode } from 'preact';
import { Card } from '../../../shared/ui/card.tsx';
import { formatCount, formatPercent } from '../../../shared/ui/format.ts';
import type { Transitions } from '../../../shared/usage/report-types.ts';
import { Scroller } from '../charts/scroller.tsx';
import { appName, appPhrase } from './names.ts';

const TITLE = 'How you move between sites';

/** The heat map is a real table with shaded cells, so it is its own text alternative. */
export function TransitionsCard({
  transitions: { apps, probabilities, switches },
}: {
  transitions: Transitions;
}): VNode {
  const moves = apps.flatMap((from, row) =>
    apps.map((to, column) => {
      const share = probabilities[row]?.[column] ?? 0;
      return { from, to, share, count: share * (switches[row] ?? 0) };
    }),
  );
  const [commonest] = moves.toSorted((a, b) => b.count - a.count);
  if (!commonest?.count) {
    return <Card title={TITLE} description="This fills in once you have switched between a few sites." />;
  }
  const darkest = Math.max(...moves.map(({ share }) => share));
  return (
    <Card
      title={TITLE}
      description={`Your commonest move is from ${appPhrase(commonest.from)} to ${appPhrase(commonest.to)}. Each row shows where you go from that site.`}
    >
      <Scroller label="Share of switches from each site to each other">
        <table class="heat-map numeric">
          <thead>
            <tr>
              <th scope="col">
                From <span aria-hidden>↓</span> to <span aria-hidden>→</span>
              </th>
              {apps.map((app) => (
                <th key={app} scope="col" title={appName(app)}>
                  {appName(app)
                    .split(/(?=\.)/)
                    .flatMap((part) => [<wbr key={part} />, part])}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {apps.map((app, row) => (
              <tr key={app}>
                <th
                  scope="row"
                  title={`${appName(app)}: ${formatCount(Math.round(switches[row] ?? 0), 'switch', 'switches')}`}
                >
                  {appName(app)}
                </th>
                {moves
                  .filter(({ from }) => from === app)
                  .map(({ to, share }) => (
                    <td key={to} style={{ '--heat': share / darkest }}>
                      <span class={share < 0.005 ? 'visually-hidden' : undefined}>
                        {formatPercent(share)}
                      </span>
                    </td>
                  ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Card>
  );
}
