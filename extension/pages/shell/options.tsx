import './shell.css';
import type { VNode } from 'preact';
import { Toasts } from '../../../shared/ui/toast.tsx';
import { useLocation } from '../hooks/use-location.ts';
import { SettingsProvider } from '../hooks/use-settings.tsx';
import { Navigation } from './navigation.tsx';
import { ROUTES } from './routes.ts';

function Shell(): VNode {
  const { path } = useLocation();
  const route = ROUTES.find((candidate) => candidate.path === path) ?? ROUTES[0];
  return (
    <div class="shell">
      <header class="sleeve">
        <p class="brand">
          <img src="/icon/128.png" alt="" width={32} height={32} />
          Cufflink
        </p>
        <Navigation current={route} />
      </header>
      <main class="stack">
        <route.page />
      </main>
    </div>
  );
}

export function Options(): VNode {
  return (
    <SettingsProvider>
      <Shell />
      <Toasts />
    </SettingsProvider>
  );
}
