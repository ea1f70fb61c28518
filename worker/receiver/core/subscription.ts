import { base64urlnopad } from '@scure/base';
import { failedWith } from '../../../shared/protocol/relay-client.ts';
import { SECOND } from '../../../shared/time.ts';
import type { Account } from './database.ts';
import { putSubscription } from './relay.ts';

const SUBSCRIBE_MS = 20 * SECOND;
const NO_PUSH_SERVICE =
  "This browser could not reach its push service. Check your connection, and that a VPN or the browser's privacy settings do not block push messages.";

/** Without a push service `subscribe()` hangs instead of rejecting. */
function subscribe(pushManager: PushManager, { vapidPublicKey }: Account): Promise<PushSubscription> {
  return new Promise((resolve, reject) => {
    const fail = (cause: unknown): void => reject(new Error(NO_PUSH_SERVICE, { cause }));
    AbortSignal.timeout(SUBSCRIBE_MS).onabort = fail;
    pushManager
      .subscribe({ userVisibleOnly: true, applicationServerKey: vapidPublicKey })
      .then(resolve, fail);
  });
}

function isFor({ options }: PushSubscription, { vapidPublicKey }: Account): boolean {
  return base64urlnopad.encode(new Uint8Array(options.applicationServerKey ?? [])) === vapidPublicKey;
}

/** Points the inbox at this browser's subscription, making a new one if it is missing or has ended. */
export async function renewSubscription(
  { pushManager }: ServiceWorkerRegistration,
  account: Account,
): Promise<void> {
  const current = await pushManager.getSubscription();
  if (current && isFor(current, account)) {
    try {
      return await putSubscription(account, current);
    } catch (error) {
      // The push service has told the relay that it is gone, which browsers do not always notice.
      if (!failedWith(error, 410)) throw error;
    }
  }
  await current?.unsubscribe();
  await putSubscription(account, await subscribe(pushManager, account));
}
