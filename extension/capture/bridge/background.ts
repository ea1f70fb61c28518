import { browser } from 'wxt/browser';
import type { Settings } from '../../../shared/routing/settings.ts';
import { HOLD_EVERYTHING, type Report } from '../messages.ts';

/** False once the extension has been updated, disabled or removed, which this script outlives. */
export function isConnected(): boolean {
  return browser.runtime?.id !== undefined;
}

/** Resolves to undefined when the background cannot answer. */
export async function report<Answer>(message: Report): Promise<Answer | undefined> {
  try {
    return (await browser.runtime.sendMessage(message)) ?? undefined;
  } catch {
    return undefined;
  }
}

export async function holdsEverything(): Promise<boolean> {
  try {
    return (await browser.storage.local.get(HOLD_EVERYTHING))[HOLD_EVERYTHING] === true;
  } catch {
    return false;
  }
}

/** Tells `listener`, now and on each change of settings, whether the user lets us near this site. */
export function watchConsent(listener: (allowed: boolean) => void): void {
  const judge = (stored: unknown): void => {
    const settings = stored as Settings | undefined;
    listener(typeof settings?.consentedAt === 'number' && !settings.sites?.[origin]?.off);
  };
  browser.storage.local.onChanged.addListener(({ settings }) => settings && judge(settings.newValue));
  browser.storage.local.get('settings').then(
    ({ settings }) => judge(settings),
    () => listener(false),
  );
}
