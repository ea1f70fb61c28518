import type { PushFate, PushMessage, Reply } from '../protocol/messages.ts';

/** One push for one device, before it is shortened and sealed. */
export interface Outgoing {
  message: PushMessage;
  ttlSeconds: number;
  topic: string;
  /** What makes this the same notification on another computer. It leaves only as a keyed fingerprint. */
  identity: string | null;
  yields: boolean;
}

/** `unreachable`: no usable answer from the relay. `unpaired`: it no longer knows this computer. */
export type SendResult = PushFate | 'queued' | 'unreachable' | 'unpaired';

/** What comes back from a device's inbox. */
export type DeviceNews =
  { kind: 'reply'; reply: Reply } | { kind: 'fate'; pushId: string; fate: PushFate } | { kind: 'unpaired' };
