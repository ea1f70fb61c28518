import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { Medallion } from '../../../shared/ui/badge.tsx';

export function Fact({
  icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: string;
}): VNode {
  return (
    <li class="media top">
      <Medallion tone="info" icon={icon} />
      <div class="grow">
        <h3>{title}</h3>
        <p class="muted small">{children}</p>
      </div>
    </li>
  );
}
