import { ListChecks, type LucideIcon, Watch } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { DevicesPage } from '../devices/devices-page.tsx';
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
  { path: 'devices', label: 'Devices', icon: Watch, group: 'control', page: DevicesPage },
  { path: 'setup', label: 'Set-up', icon: ListChecks, group: 'control', page: SetupPage },
];
