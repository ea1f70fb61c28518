import type { NotificationsMessage, PushMessage, Tap } from '../../../shared/protocol/messages.ts';
import { MAX_ITEMS } from '../../../shared/protocol/messages.ts';
import { isOneConversation, type Wording, wordItems, wordMessage } from '../../../shared/protocol/wording.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { BannerData } from '../core/banners.ts';
import { type Computer, type Entry, keyOf } from '../core/database.ts';

/** Decides what a push shows. Pure: the worker supplies the time and what is on display. */

/** A push that took longer was waiting for the phone to come back online. */
const LATE_MS = 2 * MINUTE;
/** Late pushes this close together are one backlog, and buzz once. */
const BACKLOG_MS = MINUTE;
const LATE_TAG = 'late';

export const BUTTONS: { action: Tap; title: string }[] = [
  { action: 'open-on-computer', title: 'Open on computer' },
  { action: 'less', title: 'Less like this' },
];

export interface Banner extends Wording {
  tag: string;
  silent: boolean;
  data: BannerData;
}

export interface Arrival {
  message: PushMessage;
  computer: Pick<Computer, 'senderId' | 'name' | 'clockOffset'>;
  /** This push has come before. */
  repeat: boolean;
  displayed: Banner[];
  /** The inbox, with this push filed. Read only for a push that is late or replaces another. */
  entries: Entry[];
  now: number;
}

/** Every push must show something, or iOS ends the subscription. This is for those that cannot be trusted. */
export function unreadableBanner(now: number): Banner {
  return {
    title: 'Cufflink',
    body: 'A message could not be read on this device. Check your computer.',
    tag: 'unreadable',
    silent: true,
    data: { pushes: [], entries: [], target: null, shownAt: now },
  };
}

function ownBanner({ message, computer: { senderId, name }, now }: Arrival): Banner {
  const key = keyOf(senderId, message.id);
  const items = message.kind === 'notifications' ? message.items : [];
  // In a summary of several conversations a button could mean any of them.
  const hasLead = message.kind === 'notifications' && (message.purpose === 'new' || isOneConversation(items));
  return {
    ...wordMessage(message, name),
    tag: key,
    silent: message.kind === 'notifications' && message.silent,
    data: {
      pushes: [key],
      entries: items.map(({ id }) => keyOf(senderId, id)),
      target: hasLead && items[0] ? { senderId, itemId: items[0].id } : null,
      shownAt: now,
    },
  };
}

function unreadAmong(entries: Entry[], keys: string[]): Entry[] {
  return entries.filter(({ key, readOnComputer }) => keys.includes(key) && !readOnComputer);
}

function foldLate(own: Banner, { displayed, entries, now }: Arrival): Banner {
  const summary = displayed.findLast(({ tag }) => tag === LATE_TAG);
  if (!summary) return { ...own, tag: LATE_TAG, data: { ...own.data, buzzed: !own.silent } };
  const buzzed = summary.data.buzzed === true && now - summary.data.shownAt < BACKLOG_MS;
  const unread = unreadAmong(entries, [...own.data.entries, ...summary.data.entries]);
  const listed = unread.slice(0, MAX_ITEMS);
  return {
    ...(unread.length > 0 ? wordItems('late', listed, unread.length - listed.length) : own),
    tag: LATE_TAG,
    silent: own.silent || buzzed,
    data: {
      pushes: [...summary.data.pushes, ...own.data.pushes],
      entries: unread.map(({ key }) => key),
      target: null,
      shownAt: now,
      buzzed: buzzed || !own.silent,
    },
  };
}

function standingFor(displayed: Banner[], pushKey: string): Banner | undefined {
  return displayed.findLast(({ data }) => data.pushes.includes(pushKey));
}

function takePlace(
  own: Banner,
  { replaces, omitted }: NotificationsMessage,
  { displayed, computer, entries }: Arrival,
): Banner {
  const earlier = replaces === null ? undefined : standingFor(displayed, keyOf(computer.senderId, replaces));
  // The summary of late pushes may also stand for others, which must stay on display.
  if (!earlier || earlier.tag === LATE_TAG) return own;
  // The message that buzzed must not vanish behind a silent "thanks".
  const keys = [...own.data.entries, ...earlier.data.entries];
  const unread = unreadAmong(entries, keys);
  const listed =
    unread.length > MAX_ITEMS ? [...unread.slice(0, MAX_ITEMS - 1), ...unread.slice(-1)] : unread;
  const more = omitted + unread.length - listed.length;
  return {
    ...own,
    ...(listed.length > 1 && wordItems(isOneConversation(listed) ? 'merged' : 'new', listed, more)),
    tag: earlier.tag,
    data: { ...own.data, pushes: [...earlier.data.pushes, ...own.data.pushes], entries: keys },
  };
}

export function isLate({ message, computer, now }: Pick<Arrival, 'message' | 'computer' | 'now'>): boolean {
  return now - computer.clockOffset - message.at > LATE_MS;
}

export function planBanner(arrival: Arrival): Banner {
  const { message, repeat, displayed, now } = arrival;
  const own = ownBanner(arrival);
  if (repeat) {
    const standing = standingFor(displayed, own.tag) ?? own;
    return { ...standing, silent: true, data: { ...standing.data, shownAt: now } };
  }
  if (message.kind !== 'notifications') return own;
  return isLate(arrival) ? foldLate(own, arrival) : takePlace(own, message, arrival);
}
