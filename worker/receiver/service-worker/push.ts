import * as v from 'valibot';
import type { PushMessage } from '../../../shared/protocol/messages.ts';
import { isFresh, remember } from '../../../shared/protocol/replay-guard.ts';
import { unseal } from '../../../shared/protocol/sealing.ts';
import { readClock } from '../core/clock.ts';
import { changeComputer, synchronise } from '../core/computers.ts';
import { type Computer, database, type Entry } from '../core/database.ts';
import { currentEntries, fileMessage } from '../core/entries.ts';
import { queueReceipt, sendReplies } from '../core/replies.ts';
import { asBanner, display, tidyBanners } from './display.ts';
import { isLate, planBanner, unreadableBanner } from './plan.ts';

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
  // From before what is remembered, a replay cannot be told from news. It is refused, so earns no receipt.
  return computer && message && message.at > computer.pushes.floor ? [computer, message] : null;
}

/** What a new push tells about its computer. */
function heard(
  computer: Computer,
  message: PushMessage,
  now: number,
): Omit<Computer, 'senderId' | 'name' | 'key' | 'pairedAt'> {
  return {
    ...readClock(computer, message, now),
    pushes: remember(computer.pushes, message),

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
  const [stored, message] = opened;
  const repeat = !isFresh(stored.pushes, message);
  const computer = repeat ? stored : { ...stored, ...readClock(stored, message, now) };
  const recorded = repeat ? [] : record(computer, message, now);
  const displayed = (await registration.getNotifications().catch(() => [])).map(asBanner);
  const merges = message.kind === 'notifications' && message.replaces !== null;
  const entries = merges || isLate({ message, computer, now }) ? await recorded : [];
  await display(
    registration,
    planBanner({ message, computer, repeat, displayed, entries, now }),
    declarative,
  );
  await queueReceipt(computer, message.id);
  await tidyBanners(registration, await recorded).catch(() => {});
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
