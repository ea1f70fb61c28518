import type { ComponentChildren, ComponentType, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useLoad } from '../hooks/use-load.ts';
import { Loaded } from './loaded.tsx';

interface PageProps {
  title: string;
  description?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of every options page. Its heading takes the focus, as after following a real link. */
export function Page({ title, description, actions, children }: PageProps): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · Cufflink`;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <div class="page">
      <div class="page-header">
        <div class="stack tight">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {description && <p class="muted">{description}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

/** A page whose code is fetched when it is first opened. */
export function lazyPage(load: () => Promise<ComponentType>): ComponentType {
  return () => (
    <Loaded from={useLoad(load)} what="this page">
      {(Content) => <Content />}
    </Loaded>
  );
}
