import * as v from 'valibot';
import type { PushMessage } from '../../../shared/protocol/messages.ts';
import { isFresh, remember } from '../../../shared/protocol/replay-guard.ts';
import { unseal } from '../../../shared/protocol/sealing.ts';
import { closeSettled } from '../core/banners.ts';
import { announceChange } from '../core/changes.ts';
import { changeComputer, synchronise } from '../core/computers.ts';
import { type Computer, database, type Entry } from '../core/database.ts';
import { currentEntries, fileMessage } from '../core/entries.ts';
import { queueReceipt, sendReplies } from '../core/replies.ts';
import { asBanner, closeReplaced, display } from './display.ts';
import { planBanner, unreadableBanner } from './plan.ts';

/** WebKit parses a declarative push itself and offers the notification. Other browsers pass on its JSON. */
export type DeclarativePushEvent = PushEvent & { notification?: Notification | null };

const proposedSchema = v.object({ data: v.object({ senderId: v.string(), sealed: v.string() }) });

async function open(event: DeclarativePushEvent): Promise<[Computer, PushMessage] | null> {
  const { senderId, sealed } = v.parse(
    proposedSchema,
    event.notification ?? event.data?.json().notification,
  ).data;
  const computer = await (await database()).get('computers', senderId);
  const message = computer && (await unseal(computer.key, 'push', sealed));
  return computer && message ? [computer, message] : null;
}

/** What a new push tells about its computer. The digits and the test are awaited, so they set the clock. */
function heard(
  computer: Computer,
  message: PushMessage,
  now: number,
): Omit<Computer, 'senderId' | 'name' | 'key' | 'pairedAt'> {
  const lag = now - message.at;
  return {
    heardAt: now,
    pushes: remember(computer.pushes, message),
    clockOffset: message.kind === 'notifications' ? Math.min(computer.clockOffset, lag) : lag,
    pairing: message.kind === 'confirm' ? { stage: 'digits', digits: message.digits } : { stage: 'done' },
  };
}

/** Returns the inbox. Storage that is full must not keep the banner from showing. */
async function record(computer: Computer, message: PushMessage, now: number): Promise<Entry[]> {
  try {
    if (message.kind === 'notifications') await fileMessage(computer, message);
    await changeComputer(computer.senderId, (stored) => heard(stored, message, now));
    return await currentEntries();
  } catch {
    return [];
  }
}

/** Returns whether the push was one of ours. */
async function show(registration: ServiceWorkerRegistration, event: DeclarativePushEvent): Promise<boolean> {
  const now = Date.now();
  const declarative = Boolean(event.notification);
  const opened = await open(event).catch(() => null);
  if (!opened) {
    await display(registration, unreadableBanner(now), declarative);
    return false;
  }
  const [computer, message] = opened;
  const repeat = !isFresh(computer.pushes, message);
  const [notifications, entries] = await Promise.all([
    registration.getNotifications().catch(() => []),
    repeat ? [] : record(computer, message, now),
  ]);
  const banner = planBanner({
    message,
    computer,
    repeat,
    displayed: notifications.map(asBanner),
    entries,
    now,
  });
  await display(registration, banner, declarative);
  if (Notification.permission === 'granted') await queueReceipt(computer, message.id);
  announceChange();

  // Only now: Chrome counts a push as invisible when it leaves no banner.
  const read = new Set(entries.filter((entry) => entry.readOnComputer).map(({ key }) => key));
  closeSettled(
    notifications.filter(({ tag }) => tag !== banner.tag),
    (key) => read.has(key),
  );
  if (notifications.some(({ tag }) => tag === banner.tag)) await closeReplaced(registration, banner);
  return true;
}

export async function receivePush(
  registration: ServiceWorkerRegistration,
  event: DeclarativePushEvent,
): Promise<void> {
  // One at a time, since each banner depends on those before it. The network stays outside the lock.
  const ours = await navigator.locks.request('banners', () => show(registration, event));
  // An unreadable push may be from a computer that was unpaired here while the relay was out of reach.
  await (ours ? sendReplies(registration) : synchronise(registration).catch(() => {}));
}
