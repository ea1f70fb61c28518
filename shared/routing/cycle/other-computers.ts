import type { Life } from '../life.ts';
import { bringBack } from './banners.ts';
import { burstBefore, buzzOf } from './calm.ts';
import { identityOf } from './outgoing.ts';
import type { Turn } from './turn.ts';

/**
 * Computers that share a phone settle on arrival which of them answers for a notification. A push
 * speaks for itself. One that is not pushed at once is claimed, or else a later summary would buzz for it.
 */

function isWaiting({ wrist }: Life): boolean {
  return wrist === 'spare' || wrist === 'digest' || wrist === 'due';
}

export function claim(turn: Turn, life: Life): void {
  const { presence, deviceIds } = turn.world;
  const shownToUser = presence.present && life.banner === 'shown' && life.wrist !== 'sent';
  if (deviceIds.length === 0 || !(shownToUser || isWaiting(life))) return;
  const burst = life.wrist === 'due' ? burstBefore(turn, life) : undefined;
  const ownsBurst = burst !== undefined && buzzOf(burst) === 'felt';
  turn.effects.push({
    type: 'claim',
    id: life.id,
    identity: identityOf([life]),
    yields: !presence.present && !ownsBurst,
  });
}

export function leaveToOther(turn: Turn, life: Life): void {
  if (!isWaiting(life)) return;
  turn.update(life, { wrist: 'none' }, 'duplicate');
  if (life.route !== 'digest') bringBack(turn, life);
}
