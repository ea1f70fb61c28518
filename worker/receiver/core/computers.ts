import { PAIRING_MS } from '../../../shared/protocol/pairing-code.ts';
import { failedWith } from '../../../shared/protocol/relay-client.ts';
import { dataOf } from './banners.ts';
import { announceChange } from './changes.ts';
import { type Account, type Computer, database, keyOf, readAccount } from './database.ts';
import { removeEntries } from './entries.ts';
import { listSenders, removeSender } from './relay.ts';
import { renewSubscription } from './subscription.ts';

/** Held while the set of computers is compared with the relay's or added to. */
export const MEMBERSHIP_LOCK = 'membership';

export async function changeComputer(
  senderId: string,
  change: (computer: Computer) => Partial<Computer>,
): Promise<void> {
  const { store, done } = (await database()).transaction('computers', 'readwrite');
  const computer = await store.get(senderId);
  await Promise.all([computer && store.put({ ...computer, ...change(computer) }), done]);
  announceChange();
}

/** Its key, notifications and banners go at once. The relay hears of it at the next `synchronise`. */
export async function forgetComputer(
  registration: ServiceWorkerRegistration,
  senderId: string,
): Promise<void> {
  await (await database()).delete('computers', senderId);
  await removeEntries((entry) => entry.senderId === senderId);
  announceChange();
  for (const banner of await registration.getNotifications()) {
    if (dataOf(banner).pushes.some((key) => key.startsWith(keyOf(senderId, '')))) banner.close();
  }
}

/** Without the digits nobody can have confirmed it. */
function isAbandoned({ heardAt, pairedAt }: Computer): boolean {
  return heardAt === null && Date.now() > pairedAt + PAIRING_MS;
}

/** A pairing stands only while both ends have it. Returns how many do. */
async function reconcile(registration: ServiceWorkerRegistration, account: Account): Promise<number> {
  const db = await database();
  const atRelay = await listSenders(account).catch(async (error: unknown) => {
    if (!failedWith(error, 401)) throw error;
    await Promise.all([db.clear('account'), db.clear('outbox')]);
    return [] as string[];
  });
  const here = await db.getAll('computers');
  const kept = here.filter((computer) => atRelay.includes(computer.senderId) && !isAbandoned(computer));
  for (const computer of here) {
    if (!kept.includes(computer)) await forgetComputer(registration, computer.senderId);
  }
  for (const senderId of atRelay) {
    if (!kept.some((computer) => computer.senderId === senderId)) await removeSender(account, senderId);
  }
  return kept.length;
}

/** Completes unpairings made at either end, and keeps the subscription alive. Rejects with the cause. */
export async function synchronise(registration: ServiceWorkerRegistration): Promise<void> {
  await navigator.locks.request(MEMBERSHIP_LOCK, async () => {
    const account = await readAccount();
    if (!account) return;
    const paired = await reconcile(registration, account);
    const permission = await registration.pushManager.permissionState({ userVisibleOnly: true });
    if (paired > 0 && permission === 'granted') await renewSubscription(registration, account);
  });
}
