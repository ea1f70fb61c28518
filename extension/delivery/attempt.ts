import * as v from 'valibot';
import { newPairingCode, PAIRING_MS, rendezvous } from '../../shared/protocol/pairing-code.ts';
import { callRelay, failedWith, noContent } from '../../shared/protocol/relay-client.ts';
import type { RelayLink } from '../../shared/protocol/relay-link.ts';
import { newKey, seal, unseal } from '../../shared/protocol/sealing.ts';
import { hashToken, randomToken } from '../../shared/protocol/tokens.ts';
import { answerSchema, type Offer } from '../../shared/protocol/wire.ts';
import type { SendResult } from '../../shared/routing/push.ts';
import { SECOND } from '../../shared/time.ts';
import { sendPush } from './inbox-api.ts';
import type { Attempt, Confirming, Waiting } from './store.ts';

/** The steps of one pairing, as they concern the relay. `pairing.ts` stores and orders them. */

/** The relay holds the request for 20 s, and Chrome stops a worker whose request takes 30. */
const POLL_TIMEOUT_MS = 27 * SECOND;

export const EXPIRED = 'The pairing took more than ten minutes and has expired. Start again.';

const SEND_FAILURES: Partial<Record<SendResult, string>> = {
  refused: "The phone's push service refused the relay's request. Deploy the relay again, then retry.",
  gone: "The phone's push subscription has ended. Open Cufflink on the phone and start again.",
  expired: "The phone's push service is not taking messages. Try again later.",
  unpaired: 'The pairing was cancelled on the phone.',
};

function newDigits(): string {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return String(random % 10_000).padStart(4, '0');
}

/** Leaves a sealed offer in the mailbox of a new code. */
export async function makeOffer({ origin, accessKey }: RelayLink, computerName: string): Promise<Waiting> {
  const code = newPairingCode();
  const { mailbox, wrappingKey } = await rendezvous(code);
  const [key, senderId, senderToken] = [newKey(), randomToken(12), randomToken(32)];
  const body: Offer = {
    senderId,
    senderTokenHash: await hashToken(senderToken),
    offer: await seal(wrappingKey, 'offer', { key, computerName }),
  };
  const expiresAt = Date.now() + PAIRING_MS;
  await callRelay(`${origin}/api/mailboxes/${mailbox}`, noContent, { method: 'PUT', token: accessKey, body });
  return { stage: 'waiting', code, key, origin, senderId, senderToken, expiresAt };
}

/** What the attempt has become, or null when no phone has answered yet. */
export async function awaitAnswer({
  code,
  key,
  origin,
  senderId,
  senderToken,
}: Waiting): Promise<Attempt | null> {
  const url = `${origin}/api/mailboxes/${(await rendezvous(code)).mailbox}/answer`;
  try {
    const found = await callRelay(url, v.nullable(answerSchema), {
      token: senderToken,
      timeoutMs: POLL_TIMEOUT_MS,
    });
    if (!found) return null;
    const answer = await unseal(key, 'answer', found.answer);
    if (!answer) return { stage: 'failed', message: "The phone's answer could not be read. Start again." };
    const { deviceName, platform, fingerprintKey } = answer;
    const pairing = {
      device: { id: senderId, name: deviceName, platform, pairedAt: Date.now() },
      seat: { origin, inboxId: found.inboxId, senderId, senderToken },
      key,
      fingerprintKey,
    };
    return {
      stage: 'confirming',
      pairing,
      digits: newDigits(),
      digitsSent: false,
      expiresAt: Date.now() + PAIRING_MS,
    };
  } catch (error) {
    return failedWith(error, 401, 404, 410) ? { stage: 'failed', message: EXPIRED } : null;
  }
}

/** What the attempt has become, or null when the relay did not answer. The push's id makes a repeat harmless. */
export async function pushDigits(attempt: Confirming): Promise<Attempt | null> {
  const { pairing, digits } = attempt;
  const { id } = pairing.device;
  const result = await sendPush(pairing, {
    message: { kind: 'confirm', id, at: Date.now(), digits },
    ttlSeconds: PAIRING_MS / SECOND,
    topic: id,
    identity: null,
    yields: false,
  });
  if (result === 'unreachable') return null;
  const message = SEND_FAILURES[result];
  return message ? { stage: 'failed', message } : { ...attempt, digitsSent: true };
}
