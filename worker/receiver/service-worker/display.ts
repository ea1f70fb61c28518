import { SECOND } from '../../../shared/time.ts';
import { dataOf, inboxLink } from '../core/banners.ts';
import { type Banner, BUTTONS } from './plan.ts';

/** Early Declarative Web Push shows the banner but never settles the promise. */
const SHOW_MS = SECOND;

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

/** On iOS a tag replaces nothing, so the earlier banners are closed by hand. */
export async function closeReplaced(
  registration: ServiceWorkerRegistration,
  { tag, data }: Banner,
): Promise<void> {
  for (const notification of await registration.getNotifications({ tag })) {
    if (dataOf(notification).shownAt < data.shownAt) notification.close();
  }
}
