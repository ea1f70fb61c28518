import { browser } from 'wxt/browser';
import type { Presence } from '../../shared/routing/presence.ts';
import type { Engagement } from '../../shared/sensing/engagement.ts';

/** What outlives the worker but not the browser. It is kept in memory, never on disk. */
export interface Memory {
  /** As the listener last heard it. */
  presence: Presence | null;
  /** Window ids, the last focused first. */
  focusOrder: number[];
  /** When the last input was, if that is long enough ago to have been noticed. */
  idleSince: number | null;
  frontTabId: number | null;
  /** The frames with a call, a share or a video, by document id. */
  engaged: Record<string, Engagement & { tabId: number }>;
  /** The key of the span that is still running. */
  openSpan: number | null;
  /** When old spans were last removed. */
  expiredAt: number;
  /** Whether the open tabs have been given the page scripts. */
  scriptsAdded: boolean;
}

const KEY = 'sensing';
const blank = (): Memory => ({
  presence: null,
  focusOrder: [],
  idleSince: null,
  frontTabId: null,
  engaged: {},
  openSpan: null,
  expiredAt: 0,
  scriptsAdded: false,
});

let loaded: Promise<Memory> | undefined;

/** The one live object. Change it in place, then `saveMemory`. */
export function recall(): Promise<Memory> {
  loaded ??= browser.storage.session
    .get<{ [KEY]?: Memory }>(KEY)
    .then((stored) => ({ ...blank(), ...stored[KEY] }));
  return loaded;
}

export async function saveMemory(): Promise<void> {
  await browser.storage.session.set({ [KEY]: await recall() });
}

export async function eraseMemory(): Promise<void> {
  Object.assign(await recall(), blank());
  await browser.storage.session.remove(KEY);
}
