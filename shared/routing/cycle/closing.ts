import { DAY, MINUTE } from '../../time.ts';
import type { Life } from '../life.ts';
import { awaitsWithdrawal, isHiddenUnseen } from './banners.ts';
import { lessonOf } from './outcomes.ts';
import type { Turn } from './turn.ts';

/** Bounds what a waking worker reads. Past it, the oldest that owe nothing close early. */
const MAX_OPEN = 500;
/** Long enough for duplicates, and for a visit that answers a removal or a buzz. */
const AFTERGLOW = 2 * MINUTE;

export function isTaught(life: Life): boolean {
  const lesson = lessonOf(life);
  return lesson?.label === life.taught?.label && lesson?.corrected === life.taught?.corrected;
}

function owesSomething(life: Life): boolean {
  const { banner, wrist } = life;
  return (
    banner === 'held' ||
    banner === 'owed' ||
    wrist === 'due' ||
    wrist === 'sent' ||
    (wrist === 'digest' && banner === 'spared') ||
    awaitsWithdrawal(life)
  );
}

function isOver(turn: Turn, life: Life): boolean {
  const { now, world } = turn;
  const age = now - life.at;
  if (isHiddenUnseen(life)) return age > world.settings.retentionDays * DAY;
  if (age > DAY && life.wrist !== 'digest') return true;
  const lastStir = Math.max(life.trail.at(-1)?.at ?? life.at, life.removedAt ?? 0);
  const mayBeIgnored = life.witnessedAt !== null && life.outcome === null && life.visitedAt === null;
  const finished = life.route === 'mute' || (life.seenAt !== null && !mayBeIgnored);
  return finished && isTaught(life) && now - lastStir > AFTERGLOW;
}

/** Closing can wait for the next event, so it wakes nobody. */
export function closeFinished(turn: Turn): void {
  let surplus = turn.lives.size - MAX_OPEN;
  for (const life of turn.where(() => true)) {
    const crowded = surplus > 0 && !isHiddenUnseen(life);
    const open = owesSomething(life) || !(crowded || isOver(turn, life)) ? 1 : 0;
    if (open === 0) surplus -= 1;
    if (open !== life.open) turn.update(life, { open });
  }
}
