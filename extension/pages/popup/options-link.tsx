import type { ComponentChildren, VNode } from 'preact';
import { linkTo } from '../hooks/use-location.ts';

interface OptionsLinkProps {
  path: string;
  params?: Record<string, string>;
  class?: string;
  'aria-label'?: string;
  children: ComponentChildren;
}

export function OptionsLink({ path, params, ...link }: OptionsLinkProps): VNode {
  return <a href={`/options.html${linkTo(path, params)}`} target="_blank" rel="noopener" {...link} />;
}
