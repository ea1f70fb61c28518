import { browser } from 'wxt/browser';
import { HOUR, MINUTE } from '../../shared/time.ts';
import { isUnpaired, leaveInbox } from './inbox-api.ts';
import { changeState, type Farewell, readState, type Seat, type State } from './store.ts';

export const FAREWELL_ALARM = 'delivery-farewell';

const LONGEST_WAIT_MS = 12 * HOUR;
/** About a month of tries. A relay that is silent for that long has been taken down. */
const MAX_TRIES = 70;

/** The state's farewells, with one more for each of `seats`. */
export function withFarewells({ farewells }: State, seats: Seat[]): Farewell[] {
  return [...farewells, ...seats.map((seat) => ({ seat, tries: 0, dueAt: 0 }))];
}

async function deliver({ seat, tries }: Farewell): Promise<void> {
  const done = await leaveInbox(seat).then(() => true, isUnpaired);
  const dueAt = Date.now() + Math.min(2 ** tries * MINUTE, LONGEST_WAIT_MS);
  const again = done || tries >= MAX_TRIES ? [] : [{ seat, tries: tries + 1, dueAt }];
  await changeState(({ farewells }) => ({
    farewells: farewells.flatMap((other) => (other.seat.senderId === seat.senderId ? again : other)),
  }));
}

/** Tells the relay of the unpairings that are due, and sets an alarm for those it still has not heard. */
export async function sayFarewells(): Promise<void> {
  await Promise.all((await readState()).farewells.filter(({ dueAt }) => dueAt <= Date.now()).map(deliver));
  const { farewells } = await readState();
  if (farewells.length === 0) return;
  const when = Math.max(Date.now(), Math.min(...farewells.map(({ dueAt }) => dueAt)));
  await browser.alarms.create(FAREWELL_ALARM, { when });
}
