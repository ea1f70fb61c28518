import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';

export type Tone = 'neutral' | 'info' | 'desktop' | 'watch' | 'good' | 'warning' | 'danger';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ComponentChildren;
}

export function Badge({ tone = 'neutral', icon: Icon, children }: BadgeProps): VNode {
  return (
    <span class={`badge tone-${tone}`}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}

/** A decorative disc that holds an icon or a letter. */
export function Medallion({ tone = 'neutral', icon: Icon, children }: Partial<BadgeProps>): VNode {
  return (
    <span class={`medallion tone-${tone}`} aria-hidden>
      {Icon ? <Icon /> : children}
    </span>
  );
}
