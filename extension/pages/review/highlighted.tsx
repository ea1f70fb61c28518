import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { splitByMatches } from './matches.ts';

export function Highlighted({ text, terms }: { text: string; terms: string[] }): VNode {
  const runs = useMemo(() => splitByMatches(text, terms), [text, terms.join('\n')]);
  return <>{runs.map((run, index) => (run.matched ? <mark key={index}>{run.text}</mark> : run.text))}</>;
}
