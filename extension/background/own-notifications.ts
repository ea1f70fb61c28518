import { browser } from 'wxt/browser';
import type { Life } from '../../shared/routing/life.ts';
import { siteName } from '../../shared/text.ts';
import { SessionMap } from '../capture/session-map.ts';

const STAND_IN = 'stand-in:';
const WARNING = 'warning:';
const MAX_REMEMBERED = 500;

const created = new SessionMap<true>('own-banners', MAX_REMEMBERED);

async function create(id: string, title: string, message: string, contextMessage = ''): Promise<void> {
  const iconUrl = browser.runtime.getURL('/icon/128.png');
  await browser.notifications.create(id, { type: 'basic', iconUrl, title, message, contextMessage });
}

/** A worker that stopped, or could not write, before it had recorded a banner is asked for it again. */
function createOnce(...banner: Parameters<typeof create>): Promise<void> {
  const [id] = banner;
  return navigator.locks.request(id, async () => {
    if (await created.get(id)) return;
    if (!(id in (await browser.notifications.getAll()))) await create(...banner);
    await created.set(id, true);
  });
}

/** For a banner that its page can no longer show. */
export function showStandIn({ id, site, text }: Life): Promise<void> {
  return createOnce(
    `${STAND_IN}${id}`,
    text?.title.trim() || siteName(site),
    text?.body ?? '',
    siteName(site),
  );
}

export function warnOfStorage(): Promise<void> {
  const message = 'Notifications stay on this computer for now. Check that its disk is not full.';
  return createOnce(`${WARNING}storage`, 'Cufflink cannot use its storage', message);
}

export function showWarning(deviceId: string, title: string, message: string): Promise<void> {
  return create(`${WARNING}${deviceId}`, title, message);
}

export function onOwnNotification(
  listener: (id: string, what: 'clicked' | 'dismissed' | 'closed') => void,
): void {
  browser.notifications.onClicked.addListener((id) => {
    if (id.startsWith(STAND_IN)) listener(id.slice(STAND_IN.length), 'clicked');
    else void browser.tabs.create({ url: `${browser.runtime.getURL('/options.html')}#/devices` });
    void browser.notifications.clear(id);
  });
  browser.notifications.onClosed.addListener((id, byUser) => {
    if (id.startsWith(STAND_IN)) listener(id.slice(STAND_IN.length), byUser ? 'dismissed' : 'closed');
  });
}
