import { browser } from 'wxt/browser';
import type { Life } from '../../shared/routing/life.ts';
import { siteName } from '../../shared/text.ts';

const STAND_IN = 'stand-in:';
const WARNING = 'warning:';

async function create(id: string, title: string, message: string, contextMessage = ''): Promise<void> {
  const iconUrl = browser.runtime.getURL('/icon/128.png');
  await browser.notifications.create(id, { type: 'basic', iconUrl, title, message, contextMessage });
}

/** For a banner that its page can no longer show. */
export function showStandIn({ id, site, text }: Life): Promise<void> {
  return create(`${STAND_IN}${id}`, text?.title.trim() || siteName(site), text?.body ?? '', siteName(site));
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
