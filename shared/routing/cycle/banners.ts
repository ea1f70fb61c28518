import type { Life } from '../life.ts';
import { hasStep, type Turn } from './turn.ts';

/** Gives up on the wrist as this notification's only showing. The desktop gets it unless it was seen. */
export function bringBack(turn: Turn, { id }: Life): void {
  const life = turn.lives.get(id);
  if (!life) return;
  if (life.receiptDueAt !== null) turn.update(life, { receiptDueAt: null });
  const lostDigest = life.route === 'digest' && life.banner === 'spared' && !hasStep(life, 'shown');
  if (lostDigest && life.seenAt === null) turn.update(life, { banner: 'held' });
}

/** A device has shown it: a banner that waited for that stays off the desktop, or is taken off. */
export function spare(turn: Turn, life: Life): void {
  if (life.receiptDueAt === null) return;
  turn.update(life, { receiptDueAt: null, banner: life.banner === 'gone' ? 'gone' : 'spared' });
}

export function expireReceipts(turn: Turn): void {
  if (turn.world.catchingUp) return;
  for (const life of turn.where(({ receiptDueAt }) => receiptDueAt !== null && turn.reached(receiptDueAt))) {
    turn.update(life, { receiptDueAt: null, wrist: life.wrist === 'due' ? 'spare' : life.wrist });
  }
}

export function settleBanners(turn: Turn): void {
  for (const life of turn.where(({ banner }) => banner === 'held' || banner === 'owed')) {
    const waits = life.receiptDueAt !== null || turn.presenting;
    const banner = life.seenAt !== null ? 'spared' : waits ? 'held' : 'owed';
    if (banner === life.banner) continue;
    turn.update(life, { banner, receiptDueAt: banner === 'held' ? life.receiptDueAt : null });
  }
  // These modes end by themselves, and the pages and the badge must follow even when nothing waits.
  const { presentingUntil, pausedUntil } = turn.world.settings;
  for (const until of [presentingUntil, pausedUntil]) if (typeof until === 'number') turn.reached(until);
}

export function awaitsWithdrawal(life: Life): boolean {
  return life.source === 'worker' && life.banner === 'spared' && !hasStep(life, 'withdrawn');
}

/** Hidden from the desktop and not yet seen: what the toolbar badge counts. */
export function isHiddenUnseen({ banner, seenAt, route }: Life): boolean {
  return (banner === 'held' || banner === 'spared') && seenAt === null && route !== 'mute';
}
