import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { Medallion } from './badge.tsx';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function EmptyState({ icon, title, action, children }: EmptyStateProps): VNode {
  return (
    <div class="empty-state">
      <Medallion tone="watch" icon={icon} />
      <h2>{title}</h2>
      {children && <p class="muted">{children}</p>}
      {action}
    </div>
  );
}
