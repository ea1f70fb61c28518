import type { DBSchema } from 'idb';
import type { RelayLink } from '../../shared/protocol/relay-link.ts';
import { emptyGuard, type ReplayGuard } from '../../shared/protocol/replay-guard.ts';
import { connection } from '../common/database.ts';
import type { Device } from './contract.ts';

/** This computer's place in a phone's inbox. Each names its relay, so a new relay link breaks none. */
export interface Seat {
  origin: string;
  inboxId: string;
  senderId: string;
  senderToken: string;
}

/** The device's id is the seat's `senderId`. */
export interface Pairing {
  device: Device;
  seat: Seat;
  key: string;
  fingerprintKey: string;
}

export interface Waiting extends Omit<Seat, 'inboxId'> {
  stage: 'waiting';
  code: string;
  key: string;
  expiresAt: number;
}

export interface Confirming {
  stage: 'confirming';
  pairing: Pairing;
  digits: string;
  digitsSent: boolean;
  expiresAt: number;
}

export type Attempt = Waiting | Confirming | { stage: 'failed'; message: string };

/** A seat that was given up here, which the relay has yet to hear of. */
export interface Farewell {
  seat: Seat;
  tries: number;
  dueAt: number;
}

export interface State {
  relay: RelayLink | null;
  pairings: Pairing[];
  attempt: Attempt | null;
  farewells: Farewell[];
}

/** How far a device's news has been handed over. */
export interface Progress {
  cursor: number;
  replies: ReplayGuard;
}

interface Schema extends DBSchema {
  state: { key: 'state'; value: State };
  progress: { key: string; value: Progress };
}

let current: Promise<State> | undefined;

const database = connection<Schema>('cufflink-delivery', 1, (db) => {
  db.createObjectStore('state');
  db.createObjectStore('progress');
});

/** Cached, and current because the worker is the only writer. */
export function readState(): Promise<State> {
  current ??= database()
    .then((db) => db.get('state', 'state'))
    .then(
      (state) => state ?? { relay: null, pairings: [], attempt: null, farewells: [] },
      (error: unknown) => {
        current = undefined;
        throw error;
      },
    );
  return current;
}

/** Changes apply in the order they were asked for. One that throws or cannot be stored changes nothing. */
export function changeState(change: (state: State) => Partial<State>): Promise<State> {
  const before = readState();
  const after = before.then(async (old) => {
    const state = { ...old, ...change(old) };
    const transaction = (await database()).transaction(['state', 'progress'], 'readwrite');
    const removed = old.pairings.filter(({ device }) => !findPairing(state, device.id));
    await Promise.all([
      transaction.objectStore('state').put(state, 'state'),
      ...removed.map(({ device }) => transaction.objectStore('progress').delete(device.id)),
      transaction.done,
    ]);
    return state;
  });
  current = after.catch(() => before);
  return after;
}

export function findPairing({ pairings }: State, deviceId: string): Pairing | undefined {
  return pairings.find(({ device }) => device.id === deviceId);
}

export async function readProgress(deviceId: string): Promise<Progress> {
  return (await (await database()).get('progress', deviceId)) ?? { cursor: 0, replies: emptyGuard() };
}

export async function writeProgress(deviceId: string, progress: Progress): Promise<void> {
  await (await database()).put('progress', progress, deviceId);
}
