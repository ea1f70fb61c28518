import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';

const ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  /** Screen readers interrupt for `danger`, and mention the others when they change. */
  tone?: keyof typeof ICONS;
  icon?: LucideIcon;
  title?: ComponentChildren;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function Notice({
  tone = 'info',
  icon: Icon = ICONS[tone],
  title,
  action,
  children,
}: NoticeProps): VNode {
  return (
    <div class={`notice tone-${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <div class="notice-body">
        <Icon aria-hidden />
        <div class="grow">
          {title && <strong>{title} </strong>}
          {children}
        </div>
      </div>
      {action}
    </div>
  );
}
