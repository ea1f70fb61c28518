import { Anchor, type LucideIcon, Shuffle } from 'lucide-preact';
import type { VNode } from 'preact';
import { SIGNIFICANCE } from '../../../shared/learning/chi-square.ts';
import { FEATURE_TITLES } from '../../../shared/learning/features.ts';
import type { DayTests, FeatureTest } from '../../../shared/learning/insights.ts';
import { Badge, Medallion, type Tone } from '../../../shared/ui/badge.tsx';
import { Card } from '../../../shared/ui/card.tsx';
import { formatNumber } from '../../../shared/ui/format.ts';
import { NO_FIGURE } from '../charts/axes.ts';
import { Numbers } from '../charts/chart.tsx';

const TITLE = 'What has changed lately';
const SMALLEST_P = 0.001;

function formatP(p: number): string {
  const format = (value: number): string => value.toLocaleString(undefined, { minimumFractionDigits: 3 });
  return p < SMALLEST_P ? `< ${format(SMALLEST_P)}` : format(p);
}

function cellsOf({ feature, statistic, degrees, p, invariant }: FeatureTest): string[] {
  if (degrees === 0) return [FEATURE_TITLES[feature], NO_FIGURE, NO_FIGURE, NO_FIGURE, 'Nothing to compare'];
  const verdict = invariant ? 'Time-invariant' : 'Time-variant';
  return [FEATURE_TITLES[feature], formatNumber(statistic), formatNumber(degrees), formatP(p), verdict];
}

interface GroupProps {
  name: string;
  meaning: string;
  icon: LucideIcon;
  tone: Tone;
  tests: FeatureTest[];
}

function Group({ name, meaning, icon, tone, tests }: GroupProps): VNode {
  return (
    <div class="habit-group">
      <Medallion icon={icon} tone={tone} />
      <div class="stack tight">
        <h3>{name}</h3>
        <p class="muted small">{meaning}</p>
        <ul class="plain-list row" aria-label={name}>
          {tests.map(({ feature }) => (
            <li key={feature}>
              <Badge tone={tone}>{FEATURE_TITLES[feature]}</Badge>
            </li>
          ))}
          {tests.length === 0 && <li class="small">Nothing</li>}
        </ul>
      </div>
    </div>
  );
}

export function HabitsCard({ latest }: { latest: DayTests | undefined }): VNode {
  const tests = latest?.tests ?? [];
  if (!tests.some(({ degrees }) => degrees > 0)) {
    return (
      <Card
        title={TITLE}
        description="Cufflink compares your last 14 days of notifications with those before, so this fills in during your third week."
      />
    );
  }
  return (
    <Card title={TITLE} description="Your last 14 days of notifications, compared with all those before.">
      <div class="card-pair">
        <Group
          name="Changed"
          meaning="For these, Cufflink goes by recent days only."
          icon={Shuffle}
          tone="watch"
          tests={tests.filter(({ invariant }) => !invariant)}
        />
        <Group
          name="Steady"
          meaning="For these, it goes by everything it has seen."
          icon={Anchor}
          tone="desktop"
          tests={tests.filter(({ invariant }) => invariant)}
        />
      </div>
      <Numbers
        caption="Tests of time invariance"
        summary="Show the statistics"
        columns={['Feature', 'χ²', 'Degrees of freedom', 'p-value', 'Result']}
        rows={() => tests.map(cellsOf)}
      >
        <p class="muted">
          Each day, every feature takes a chi-square test of independence between the last 14 days that have
          labels and everything older. It counts as time-invariant while p is above{' '}
          {formatNumber(SIGNIFICANCE)}.
        </p>
      </Numbers>
    </Card>
  );
}
