import * as v from 'valibot';
import { callRelay, noContent } from '../../../shared/protocol/relay-client.ts';
import { type Claim, type Claimed, claimedSchema, type Replies } from '../../../shared/protocol/wire.ts';
import type { Account } from './database.ts';

/** What a phone may ask of the relay that serves it. */

const sendersSchema = v.object({ senderIds: v.array(v.string()) });

function inboxUrl({ id }: Account, path: string): string {
  return `${location.origin}/api/inboxes/${id}/${path}`;
}

async function tell(
  account: Account,
  method: 'PUT' | 'POST' | 'DELETE',
  path: string,
  body?: unknown,
): Promise<void> {
  await callRelay(inboxUrl(account, path), noContent, { method, token: account.deviceToken, body });
}

export function claimMailbox(mailbox: string, account?: Account): Promise<Claimed> {
  const body: Claim = { inbox: account && { id: account.id, deviceToken: account.deviceToken } };
  return callRelay(`${location.origin}/api/mailboxes/${mailbox}/claim`, claimedSchema, {
    method: 'POST',
    body,
  });
}

export function putSubscription(account: Account, subscription: PushSubscription): Promise<void> {
  const { endpoint, keys } = subscription.toJSON();
  return tell(account, 'PUT', 'subscription', { endpoint, keys });
}

export function putAnswer(
  account: Account,
  senderId: string,
  mailbox: string,
  answer: string,
): Promise<void> {
  return tell(account, 'PUT', `senders/${senderId}/answer`, { mailbox, answer });
}

export function postReplies(account: Account, replies: Replies['replies']): Promise<void> {
  return tell(account, 'POST', 'replies', { replies });
}

export async function listSenders(account: Account): Promise<string[]> {
  return (await callRelay(inboxUrl(account, 'senders'), sendersSchema, { token: account.deviceToken }))
    .senderIds;
}

export function removeSender(account: Account, senderId: string): Promise<void> {
  return tell(account, 'DELETE', `senders/${senderId}`);
}
