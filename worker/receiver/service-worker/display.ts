import { SECOND } from '../../../shared/time.ts';
import { closeSettled, dataOf, inboxLink } from '../core/banners.ts';
import type { Entry } from '../core/database.ts';
import { type Banner, BUTTONS } from './plan.ts';

/** Early Declarative Web Push shows the banner but never settles the promise. */
const SHOW_MS = SECOND;
/** Android caps an app's notifications (stock Android at 50) and silently drops any more. */
const MAX_BANNERS = 20;

interface PhoneOptions extends NotificationOptions {
  actions: typeof BUTTONS;
  renotify: boolean;
  navigate?: string;
}

export function asBanner(notification: Notification): Banner {
  const { title, body, tag, silent } = notification;
  return { title, body, tag, silent: silent === true, data: dataOf(notification) };
}

/** Rejects when the browser refuses to show it. */
export function display(
  registration: ServiceWorkerRegistration,
  { title, ...banner }: Banner,
  declarative: boolean,
): Promise<void> {
  const options: PhoneOptions = {
    ...banner,
    icon: '/icon-192.png',
    badge: '/badge-96.png',
    renotify: !banner.silent,
    actions: banner.data.target ? BUTTONS : [],
    // WebKit insists on it for a declarative push. Elsewhere it would bypass `notificationclick`.
    ...(declarative && { navigate: inboxLink(banner.data.entries[0]) }),
  };
  return new Promise((resolve, reject) => {
    setTimeout(resolve, SHOW_MS);
    registration.showNotification(title, options).then(resolve, reject);
  });
}

/**
 * Closes the banners that were read, replaced or are too many. On iOS a tag replaces nothing, so there
 * the earlier banner is still among them. The newest always stays: Chrome counts a push that leaves
 * no banner as invisible.
 */
export async function tidyBanners(registration: ServiceWorkerRegistration, entries: Entry[]): Promise<void> {
  const newestFirst = (await registration.getNotifications()).sort(
    (a, b) => dataOf(b).shownAt - dataOf(a).shownAt,
  );
  const tags = new Set<string>();
  for (const notification of newestFirst) {
    if (tags.has(notification.tag) || tags.size >= MAX_BANNERS) notification.close();
    // The text that iOS shows in our place has no tag.
    else if (notification.tag) tags.add(notification.tag);
  }
  const read = new Set(entries.filter(({ readOnComputer }) => readOnComputer).map(({ key }) => key));
  closeSettled(newestFirst.slice(1), (key) => read.has(key));
}
