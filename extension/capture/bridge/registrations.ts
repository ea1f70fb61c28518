import { alertOf, fingerprint } from '../alert.ts';
import { type Copy, serialiseCopy } from '../copy.ts';
import { type Job, MAX_FRESH, MAX_LISTED, type Reading, type Sighting } from '../messages.ts';

export interface Listed {
  scope: string;
  notification: Notification;
}

/** The site's persistent notifications, oldest first. */
export async function list(registrations: readonly ServiceWorkerRegistration[]): Promise<Listed[]> {
  const lists = await Promise.all(
    registrations.map(async (registration) =>
      (await registration.getNotifications()).map(
        (notification) => ({ scope: registration.scope, notification }) as Listed,
      ),
    ),
  );
  return lists
    .flat()
    .sort((a, b) => a.notification.timestamp - b.notification.timestamp)
    .slice(-MAX_LISTED);
}

async function sight({ scope, notification }: Listed): Promise<Sighting> {
  const alert = alertOf(notification);
  return { ...alert, scope, print: await fingerprint(scope, alert) };
}

/** Fresh is what the last look did not find or, at a first look, what is dated `since` or later. */
export async function readingOf(listed: Listed[], since: number, last?: Set<string>): Promise<Reading> {
  const sightings = await Promise.all(listed.map(sight));
  const fresh = sightings.filter(({ print, timestamp }) => (last ? !last.has(print) : timestamp >= since));
  return { prints: sightings.map(({ print }) => print), fresh: fresh.slice(-MAX_FRESH), first: !last };
}

function copyOf({ scope, notification }: Listed): string | null {
  const attributes = notification as unknown as Record<string, unknown>;
  const names = ['actions', 'badge', 'body', 'data', 'dir', 'icon', 'image', 'lang', 'tag', 'timestamp'];
  const options = Object.fromEntries(names.map((name) => [name, attributes[name]]));
  return serialiseCopy({ scope, title: notification.title, options });
}

/** `list` gives a reading, `withdraw` a copy to show again or null, and `show-again` whether it could. */
export async function doJob(job: Job): Promise<Reading | string | boolean | null> {
  const registrations = await navigator.serviceWorker.getRegistrations();
  if (job.capture === 'show-again') {
    const { scope, title, options }: Copy = JSON.parse(job.copy);
    const registration = registrations.find((candidate) => candidate.scope === scope);
    await registration?.showNotification(title, { ...options, silent: true });
    return registration !== undefined;
  }
  const listed = await list(registrations);
  if (job.capture === 'list') return readingOf(listed, job.since);
  let copy: string | null = null;
  for (const item of listed) {
    if (!job.prints.includes((await sight(item)).print)) continue;
    copy = copyOf(item);
    item.notification.close();
  }
  return copy;
}
