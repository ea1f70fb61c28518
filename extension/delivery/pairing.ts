import * as v from 'valibot';
import { browser } from 'wxt/browser';
import { parseName } from '../../shared/protocol/handshake.ts';
import { pairingLink } from '../../shared/protocol/pairing-code.ts';
import { callRelay } from '../../shared/protocol/relay-client.ts';
import { parseRelayLink } from '../../shared/protocol/relay-link.ts';
import { SECOND } from '../../shared/time.ts';
import { awaitAnswer, EXPIRED, makeOffer, pushDigits } from './attempt.ts';
import type { PairingCommands, PairingStatus } from './contract.ts';
import { withFarewells } from './farewells.ts';
import { type Attempt, findPairing, type Pairing, readState, type Seat, type State } from './store.ts';

export const EXPIRY_ALARM = 'delivery-pairing';

const RETRY_MS = SECOND;
const SYSTEM_NAMES: Record<string, string> = { mac: 'Mac', win: 'Windows', cros: 'ChromeOS', linux: 'Linux' };
const relayInfoSchema = v.object({ product: v.literal('cufflink'), protocol: v.number() });

/** Stores a change, and then tells everyone whom it concerns. */
export type Commit = (change: (state: State) => Partial<State>) => Promise<State>;

function seatsOf(attempt: Attempt | null): Seat[] {
  return attempt?.stage === 'confirming' ? [attempt.pairing.seat] : [];
}

/** Puts `next` in the attempt's place. A phone that had answered is told that it came to nothing. */
export function withAttempt(state: State, next: Attempt | null): Pick<State, 'attempt' | 'farewells'> {
  const abandoned = seatsOf(state.attempt).filter((seat) => !seatsOf(next).includes(seat));
  return { attempt: next, farewells: withFarewells(state, abandoned) };
}

export function without(state: State, leaving: Pairing[]): Pick<State, 'pairings' | 'farewells'> {
  const seats = leaving.map(({ seat }) => seat);
  return {
    pairings: state.pairings.filter((pairing) => !leaving.includes(pairing)),
    farewells: withFarewells(state, seats),
  };
}

function statusOf(attempt: Attempt | null): PairingStatus {
  if (!attempt) return { stage: 'none' };
  if (attempt.stage === 'failed') return attempt;
  if (Date.now() >= attempt.expiresAt) return { stage: 'failed', message: EXPIRED };
  if (attempt.stage === 'confirming') return { stage: 'confirming', deviceName: attempt.pairing.device.name };
  const { code, origin, expiresAt } = attempt;
  return { stage: 'waiting', code, link: pairingLink(origin, code), expiresAt };
}

const following = new WeakSet<Attempt>();

/** Takes the stored attempt one step on, if it has one to take. Committing the step leads back here. */
export async function followAttempt(commit: Commit): Promise<void> {
  const { attempt } = await readState();
  if (!attempt || attempt.stage === 'failed' || following.has(attempt)) return;
  following.add(attempt);
  try {
    let next: Attempt | null = null;
    while (!next && (await readState()).attempt === attempt) {
      if (Date.now() >= attempt.expiresAt) {
        next = { stage: 'failed', message: EXPIRED };
        break;
      }
      // Calling an extension API on every round also keeps the worker awake.
      await browser.alarms.create(EXPIRY_ALARM, { when: attempt.expiresAt });
      if (attempt.stage === 'confirming' && attempt.digitsSent) return;
      next = await (attempt.stage === 'waiting' ? awaitAnswer(attempt) : pushDigits(attempt));
      if (!next) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    if (!next) return;
    const step = next;
    // A phone that answers a code which was cancelled meanwhile must not keep its seat.
    const orphans = attempt.stage === 'waiting' ? seatsOf(step) : [];
    await commit((state) =>
      state.attempt === attempt ? withAttempt(state, step) : { farewells: withFarewells(state, orphans) },
    );
  } finally {
    following.delete(attempt);
  }
}

function confirmed(state: State, typed: string): Partial<State> {
  const { attempt } = state;
  if (attempt?.stage !== 'confirming') throw new Error('No phone is waiting to be confirmed. Start again.');
  if (Date.now() >= attempt.expiresAt) throw new Error(EXPIRED);
  if (typed.normalize('NFKC').replace(/\D/g, '') !== attempt.digits) {
    throw new Error('Those are not the four digits that were sent to the phone.');
  }
  // Pairing the same phone again replaces the old pairing, or everything would buzz twice.
  const earlier = state.pairings.filter(({ seat }) => seat.inboxId === attempt.pairing.seat.inboxId);
  const { pairings, farewells } = without(state, earlier);
  return { attempt: null, pairings: [...pairings, attempt.pairing], farewells };
}

export function pairingCommands(commit: Commit): PairingCommands {
  return {
    async setRelayLink(link) {
      const relay = parseRelayLink(link);
      const call = { token: relay.accessKey };
      const { protocol } = await callRelay(`${relay.origin}/api/relay`, relayInfoSchema, call);
      if (protocol !== 1) throw new Error('That relay is from another version of Cufflink. Update both.');
      await commit((state) => ({ relay, ...withAttempt(state, null) }));
    },
    relayOrigin: async () => (await readState()).relay?.origin ?? null,
    async begin() {
      const { relay } = await readState();
      if (!relay) throw new Error('Paste your relay link first.');
      const { os } = await browser.runtime.getPlatformInfo();
      const attempt = await makeOffer(relay, `Chrome on ${SYSTEM_NAMES[os] ?? os}`);
      await commit((state) => withAttempt(state, attempt));
      return statusOf(attempt);
    },
    status: async () => statusOf((await readState()).attempt),
    async confirm(digits) {
      const { pairings } = await commit((state) => confirmed(state, digits));
      return (pairings.at(-1) as Pairing).device;
    },
    async cancel() {
      await commit((state) => withAttempt(state, null));
    },
    async rename(deviceId, typed) {
      const name = parseName(typed);
      await commit((state) => {
        const named = findPairing(state, deviceId);
        if (!named) throw new Error('That device is no longer paired.');
        const renamed = { ...named, device: { ...named.device, name } };
        return { pairings: state.pairings.map((pairing) => (pairing === named ? renamed : pairing)) };
      });
    },
    async unpair(deviceId) {
      await commit((state) =>
        without(
          state,
          state.pairings.filter(({ device }) => device.id === deviceId),
        ),
      );
    },
  };
}
