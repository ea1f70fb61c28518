import { isFresh, remember } from '../../shared/protocol/replay-guard.ts';
import { unseal } from '../../shared/protocol/sealing.ts';
import type { InboxEvent } from '../../shared/protocol/wire.ts';
import type { DeliveryListener } from './contract.ts';
import { findPairing, readProgress, readState, writeProgress } from './store.ts';

/**
 * Hands an inbox's events to the listener once each, in order, whether they came by socket or by request.
 * The cursor moves only after the listener is done, so a stopped worker hears the rest again.
 */
export function handOver(listener: DeliveryListener, deviceId: string, event: InboxEvent): Promise<void> {
  return navigator.locks.request(`delivery-news-${deviceId}`, async () => {
    const pairing = findPairing(await readState(), deviceId);
    let { cursor, replies } = await readProgress(deviceId);
    if (!pairing || event.sequence <= cursor) return;

    if (event.kind === 'fate') {
      await listener.heard(pairing.device, { kind: 'fate', pushId: event.pushId, fate: event.fate });
    } else {
      // The sequence number is the relay's word. Only what is inside the seal shows a reply to be new.
      const reply = await unseal(pairing.key, 'reply', event.sealed);
      // The pairing's own receipt waits until the first push, and says nothing of the phone's health by then.
      const ofPairing = reply?.kind === 'shown' && reply.pushId === deviceId;
      if (reply && !ofPairing && isFresh(replies, reply)) {
        await listener.heard(pairing.device, { kind: 'reply', reply });
        replies = remember(replies, reply);
      }
    }
    await writeProgress(deviceId, { cursor: event.sequence, replies });
  });
}
