import type { VNode } from 'preact';
import { useId, useMemo } from 'preact/hooks';
import { firstMatch, ruleMatches } from '../../../shared/routing/rules.ts';
import type { Rule } from '../../../shared/routing/settings.ts';
import { siteName } from '../../../shared/text.ts';
import { Badge } from '../../../shared/ui/badge.tsx';
import { formatAgo, formatCount, formatNumber } from '../../../shared/ui/format.ts';
import type { PastNotification } from './sample.ts';

const SHOWN = 5;

interface RulePreviewProps {
  rule: Rule;
  /** The rules that are tried before it. */
  earlier: Rule[];
  sample: PastNotification[];
}

export function RulePreview({ rule, earlier, sample }: RulePreviewProps): VNode {
  const titleId = useId();
  const matches = useMemo(() => sample.filter((past) => ruleMatches(rule, past)), [rule, sample]);
  return (
    <section class="rule-preview" aria-labelledby={titleId}>
      <h3 id={titleId}>Preview</h3>
      <p class="muted small" role="status">
        {sample.length === 0
          ? 'There are no past notifications to try it on yet.'
          : `Matches ${formatNumber(matches.length)} of your last ${formatCount(sample.length, 'notification')}.`}
      </p>
      <ul class="plain-list">
        {matches.slice(0, SHOWN).map((past) => {
          const winner = firstMatch(earlier, past);
          return (
            <li key={past.id}>
              <strong class="truncate" dir="auto">
                {past.title || siteName(past.site)}
              </strong>
              <span class="truncate" dir="auto">
                {past.body}
              </span>
              <span class="truncate muted">
                {siteName(past.site)} · {formatAgo(past.at)}
              </span>
              {winner && <Badge tone="warning">Rule {earlier.indexOf(winner) + 1} takes it first</Badge>}
            </li>
          );
        })}
      </ul>
      {matches.length > SHOWN && <p class="muted small">And {formatNumber(matches.length - SHOWN)} more.</p>}
    </section>
  );
}
