import { ListChecks, type LucideIcon } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { SetupPage } from '../setup/setup-page.tsx';

export interface PageRoute {
  path: string;
  label: string;
  icon: LucideIcon;
  /** `look`: what Cufflink did. `control`: what it should do. */
  group: 'look' | 'control';
  page: ComponentType;
}

/** In the order of the navigation. Once set-up is done, the options page opens on the first. */
export const ROUTES: [PageRoute, ...PageRoute[]] = [
  { path: 'setup', label: 'Set-up', icon: ListChecks, group: 'control', page: SetupPage },
];
