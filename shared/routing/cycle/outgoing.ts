import type { Item, PushMessage } from '../../protocol/messages.ts';
import { siteName } from '../../text.ts';
import { SECOND } from '../../time.ts';
import type { Life } from '../life.ts';
import { type Settings, siteSettings } from '../settings.ts';
import type { Push } from './state.ts';
import type { Turn } from './turn.ts';

export function identityOf(lives: Life[]): string {
  return lives
    .map(({ site, text }) => JSON.stringify([site, text?.title, text?.body]))
    .sort()
    .join();
}

function itemOf({ id, at, site, text }: Life, settings: Settings): Item {
  if (!text || siteSettings(settings, site).hideContent) {
    return { id, at, site, title: siteName(site), body: 'New notification' };
  }
  return { id, at, site, title: text.title.trim() === '' ? siteName(site) : text.title, body: text.body };
}

function messageOf(turn: Turn, push: Push): PushMessage {
  const { id, at, purpose, omitted, continues, read } = push;
  if (purpose === 'test') return { kind: 'test', id, at };
  const lives = turn.named([...push.leadIds, ...Object.keys(push.riders)]);
  const items = lives.map((life) => itemOf(life, turn.world.settings));
  const replaces = continues?.id ?? null;
  return {
    kind: 'notifications',
    id,
    at,
    purpose,
    items,
    omitted,
    replaces,
    silent: replaces !== null,
    read,
  };
}

export function send(turn: Turn, push: Push, deviceId: string): void {
  const tries = (push.legs[deviceId]?.tries ?? 0) + 1;
  push.legs[deviceId] = { judged: false, ...push.legs[deviceId], stage: 'sending', tries, retryAt: 0 };
  // A phone that is off should come back to one push, not to an hour's worth.
  const backlog = turn.memory.health[deviceId]?.trouble === 'silent' && !push.urgent;
  turn.effects.push({
    type: 'send',
    deviceId,
    outgoing: {
      message: messageOf(turn, push),
      ttlSeconds: Math.max(1, Math.floor((push.expiresAt - turn.now) / SECOND)),
      topic: backlog ? 'backlog' : push.id,
      identity: push.purpose === 'test' ? null : identityOf(turn.named(push.leadIds)),
      yields: push.yields,
    },
  });
}
