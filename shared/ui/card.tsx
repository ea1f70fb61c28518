import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

interface CardProps {
  /** With a title the card is a region of that name. */
  title?: ComponentChildren;
  description?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ title, description, actions, children }: CardProps): VNode {
  const titleId = useId();
  return (
    <section class="card" aria-labelledby={title ? titleId : undefined}>
      {title && (
        <div class="card-header">
          <div class="stack tight">
            <h2 id={titleId}>{title}</h2>
            {description && <p class="muted small">{description}</p>}
          </div>
          {actions && <div class="row">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}
