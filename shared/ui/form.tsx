import type { ComponentChildren, VNode } from 'preact';

interface FormProps {
  onSubmit: () => unknown;
  class?: string;
  children: ComponentChildren;
}

/** A form that Enter submits without leaving the page. */
export function Form({ onSubmit, class: className = 'stack', children }: FormProps): VNode {
  return (
    <form
      class={className}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
