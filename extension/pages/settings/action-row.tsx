import type { ComponentChildren, VNode } from 'preact';

interface ActionRowProps {
  title: string;
  hint: ComponentChildren;
  error?: string | null;
  children: ComponentChildren;
}

/** Laid out like a setting, but with buttons that name themselves. */
export function ActionRow({ title, hint, error, children }: ActionRowProps): VNode {
  return (
    <div class="field inline">
      <div>
        <h3 class="field-label">{title}</h3>
        <div class="field-hint">{hint}</div>
      </div>
      <div class="row">{children}</div>
      {error && (
        <p class="field-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}
