import { fitMessage } from '../../shared/protocol/fit.ts';
import { callRelay, failedWith, noContent } from '../../shared/protocol/relay-client.ts';
import { fingerprint, seal } from '../../shared/protocol/sealing.ts';
import {
  eventsSchema,
  grantSchema,
  type InboxEvent,
  type Send,
  SOCKET_PROTOCOL,
  sentSchema,
} from '../../shared/protocol/wire.ts';
import type { Outgoing, SendResult } from '../../shared/routing/push.ts';
import type { Pairing, Seat } from './store.ts';

/** What a computer may ask of a phone's inbox. */

function url({ origin, inboxId }: Seat, path: string): string {
  return `${origin}/api/inboxes/${inboxId}/${path}`;
}

export function isUnpaired(error: unknown): boolean {
  return failedWith(error, 401);
}

/** Never rejects. */
export async function sendPush(
  { seat, key, fingerprintKey }: Pairing,
  outgoing: Outgoing,
): Promise<SendResult> {
  const { message, ttlSeconds, topic, identity, yields } = outgoing;
  try {
    const body: Send = {
      id: message.id,
      sealed: await seal(key, 'push', fitMessage(message)),
      fingerprint: identity === null ? undefined : await fingerprint(fingerprintKey, identity),
      ttlSeconds,
      topic,
      yields,
    };
    const call = { method: 'POST', token: seat.senderToken, body } as const;
    return (await callRelay(url(seat, 'pushes'), sentSchema, call)).status;
  } catch (error) {
    return isUnpaired(error) ? 'unpaired' : 'unreachable';
  }
}

export async function cancelPush(seat: Seat, pushId: string): Promise<void> {
  await callRelay(url(seat, `pushes/${pushId}`), noContent, { method: 'DELETE', token: seat.senderToken });
}

export async function claimFingerprint(
  { seat, fingerprintKey }: Pairing,
  identity: string,
  yields: boolean,
): Promise<boolean> {
  const body = { fingerprint: await fingerprint(fingerprintKey, identity), yields };
  const call = { method: 'POST', token: seat.senderToken, body } as const;
  return (await callRelay(url(seat, 'fingerprints'), grantSchema, call)).granted;
}

export async function fetchEvents(seat: Seat, after: number): Promise<InboxEvent[]> {
  return (await callRelay(url(seat, `events?after=${after}`), eventsSchema, { token: seat.senderToken }))
    .events;
}

export function openSocket(seat: Seat, after: number): WebSocket {
  return new WebSocket(url(seat, `socket?after=${after}`).replace(/^http/, 'ws'), [
    SOCKET_PROTOCOL,
    seat.senderToken,
  ]);
}

export async function leaveInbox(seat: Seat): Promise<void> {
  await callRelay(url(seat, `senders/${seat.senderId}`), noContent, {
    method: 'DELETE',
    token: seat.senderToken,
  });
}
