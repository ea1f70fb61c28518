import './charts.css';
import type { ComponentChildren, VNode } from 'preact';

export function Scroller({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="scroller" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}
