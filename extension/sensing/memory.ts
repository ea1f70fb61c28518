import { browser } from 'wxt/browser';
import type { Presence } from '../../shared/routing/presence.ts';

/** What outlives the worker but not the browser. It is kept in memory, never on disk. */
export interface Memory {
  /** As the listener last heard it. */
  presence: Presence | null;
  /** Window ids, the last focused first. */
  focusOrder: number[];
  /** When the last input was, if that is long enough ago to have been noticed. */
  idleSince: number | null;
}

const KEY = 'sensing';
const blank = (): Memory => ({ presence: null, focusOrder: [], idleSince: null });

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
