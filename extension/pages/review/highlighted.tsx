import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { fromFirstMatch, splitByMatches } from './matches.ts';

interface HighlightedProps {
  text: string;
  terms: string[];
  excerpt?: boolean;
}

export function Highlighted({ text, terms, excerpt }: HighlightedProps): VNode {
  const whole = useMemo(() => splitByMatches(text, terms), [text, terms.join('\n')]);
  const runs = excerpt ? fromFirstMatch(whole) : whole;
  return <>{runs.map((run, index) => (run.matched ? <mark key={index}>{run.text}</mark> : run.text))}</>;
}
