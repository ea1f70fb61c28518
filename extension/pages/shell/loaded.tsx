import type { ComponentChildren, VNode } from 'preact';
import { Button } from '../../../shared/ui/button.tsx';
import { Notice } from '../../../shared/ui/notice.tsx';
import type { Loading } from '../hooks/use-load.ts';

interface LoadedProps<Data> {
  from: Loading<Data>;
  /** Completes "Could not load …". */
  what: string;
  children: (data: Data) => ComponentChildren;
}

/** Shows the data once it is there, and the cause with a way to retry when it is not. */
export function Loaded<Data>({ from: { data, error, reload }, what, children }: LoadedProps<Data>): VNode {
  return (
    <>
      {error && (
        <Notice
          tone="danger"
          title={`Could not load ${what}.`}
          action={
            <Button small onClick={reload}>
              Try again
            </Button>
          }
        >
          {error}
        </Notice>
      )}
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <p class="loading muted" aria-busy>
          Loading…
        </p>
      )}
    </>
  );
}
