import { BellOff, Layers, type LucideIcon, Monitor, MonitorSmartphone, Watch } from 'lucide-preact';
import type { VNode } from 'preact';
import { ROUTE_NAMES } from '../../../shared/routing/explain.ts';
import type { Route } from '../../../shared/routing/settings.ts';
import { Badge, type Tone } from '../../../shared/ui/badge.tsx';

export const ROUTE_LOOKS: Record<Route, { icon: LucideIcon; tone: Tone }> = {
  desktop: { icon: Monitor, tone: 'desktop' },
  watch: { icon: Watch, tone: 'watch' },
  both: { icon: MonitorSmartphone, tone: 'good' },
  digest: { icon: Layers, tone: 'neutral' },
  mute: { icon: BellOff, tone: 'neutral' },
};

export function RouteBadge({ route }: { route: Route }): VNode {
  return <Badge {...ROUTE_LOOKS[route]}>{ROUTE_NAMES[route]}</Badge>;
}
