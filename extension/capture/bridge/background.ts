import type { Settings } from '../../../shared/routing/settings.ts';
import { MINUTE } from '../../../shared/time.ts';
import { api } from '../../common/content-api.ts';
import { HOLD_EVERYTHING, type Report } from '../messages.ts';

export const ancestors = (): string[] => [...location.ancestorOrigins];

/** Resolves to undefined when the background cannot answer. */
export async function report<Answer>(message: Report): Promise<Answer | undefined> {
  try {
    return (await api.runtime.sendMessage(message)) ?? undefined;
  } catch {
    return undefined;
  }
}

export async function holdsEverything(): Promise<boolean> {
  try {
    return (await api.storage.local.get(HOLD_EVERYTHING))[HOLD_EVERYTHING] === true;
  } catch {
    return false;
  }
}

/** Tells `listener`, now and on each change of settings, whether the user lets us near this site. */
export function watchConsent(listener: (allowed: boolean) => void): void {
  let pauseEnd: ReturnType<typeof setTimeout> | undefined;
  const judge = (stored: unknown): void => {
    const { consentedAt, pausedUntil, sites } = (stored ?? {}) as Partial<Settings>;
    const pauseLeft = typeof pausedUntil === 'number' ? pausedUntil - Date.now() : 0;
    clearTimeout(pauseEnd);
    // In steps, because timers stand still while the computer sleeps.
    if (pauseLeft > 0) pauseEnd = setTimeout(judge, Math.min(pauseLeft, MINUTE), stored);
    const paused = pauseLeft > 0 || pausedUntil === 'resumed';
    listener(typeof consentedAt === 'number' && !paused && !sites?.[origin]?.off);
  };
  api.storage.local.onChanged.addListener(({ settings }) => settings && judge(settings.newValue));
  api.storage.local.get('settings').then(
    ({ settings }) => judge(settings),
    () => listener(false),
  );
}
