import { serve } from '../messaging/rpc.ts';
import { changeSettings } from '../storage/settings.ts';

/** Listeners must be added in the worker's first turn, or their events do not wake it. */
export function startBackground(): void {
  serve('background', {
    updateSettings: (changes: object) => changeSettings((settings) => ({ ...settings, ...changes })),
  });
}
