import { simulateNotifications } from '../../../shared/simulation/notifications.ts';
import { serve } from '../../messaging/rpc.ts';
import type { Simulation } from './simulation.ts';
import { replaceSimulated } from './store.ts';

export function serveSimulation(): void {
  // One at a time, or two that overlap would both add their rows.
  const alone = (change: (now: number) => Promise<void>): Promise<void> =>
    navigator.locks.request('simulation', () => change(Date.now()));
  const offsetAt = (at: number): number => -new Date(at).getTimezoneOffset();
  serve<Simulation>('simulation', {
    add: () => alone((now) => replaceSimulated([...simulateNotifications({ now, offsetAt })], now)),
    remove: () => alone((now) => replaceSimulated([], now)),
  });
}
