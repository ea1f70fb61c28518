import { MAX_ITEMS } from '../../protocol/messages.ts';
import { HOUR, MINUTE } from '../../time.ts';
import type { Life } from '../life.ts';
import { nextChange } from '../schedule.ts';
import { spend } from './calm.ts';
import { send } from './outgoing.ts';
import type { Budget, Push } from './state.ts';
import type { Turn } from './turn.ts';

export function likeliestFirst(lives: Life[]): Life[] {
  const chance = (life: Life): number => life.score?.pDesktop ?? 0.5;
  return lives.toSorted((a, b) => chance(b) - chance(a) || b.at - a.at);
}

/** A push must not outlive its use, nor wait at the push service into quiet hours. */
function expiry(turn: Turn, watchOnly: boolean, urgent: boolean): number {
  const { settings, offsetAt } = turn.world;
  const quietFrom = urgent ? null : nextChange(settings.quietHours, turn.now, offsetAt);
  return Math.min(turn.now + (watchOnly ? MINUTE : HOUR), quietFrom ?? Number.POSITIVE_INFINITY);
}

function start(turn: Turn, deviceIds: string[], plan: Omit<Push, 'id' | 'at' | 'legs'>): void {
  const { memory, now } = turn;
  memory.pushCount += 1;
  const id = `${Math.floor(now).toString(36)}-${memory.pushCount.toString(36)}`;
  const push: Push = { id, at: now, legs: {}, ...plan };
  memory.pushes.push(push);
  for (const deviceId of deviceIds) send(turn, push, deviceId);
}

/** Sends `lives` in one push, in that order. Unseen desktop notifications fill the room that is left. */
export function launch(
  turn: Turn,
  purpose: Exclude<Push['purpose'], 'test'>,
  lives: Life[],
  { burst, budget = null }: { burst?: Push; budget?: Budget | null } = {},
): void {
  const { world, memory } = turn;
  const leads = lives.slice(0, MAX_ITEMS);
  const hiding = leads.every((life) => life.receiptDueAt !== null);
  // A hidden banner needs a receipt of its own, so it waits for the next push instead of being counted.
  const omitted = lives.slice(MAX_ITEMS).filter((life) => life.receiptDueAt === null);
  for (const life of leads) turn.update(life, { wrist: 'sent' }, 'sent');
  for (const life of omitted) turn.update(life, { wrist: 'none' });

  // Riders need a buzz to be noticed.
  const waiting = burst ? [] : turn.where(({ wrist }) => wrist === 'spare' || wrist === 'missed');
  const riders = likeliestFirst(waiting).slice(0, MAX_ITEMS - leads.length);
  for (const life of riders) turn.update(life, { wrist: 'sent' }, 'sent');

  if (budget) spend(turn, budget);
  const urgent = leads.some((life) => life.urgent);
  const watchOnly = leads.every((life) => life.route === 'watch');
  start(turn, world.deviceIds, {
    purpose,
    expiresAt: expiry(turn, watchOnly, urgent),
    leadIds: leads.map(({ id }) => id),
    riders: Object.fromEntries(riders.map(({ id, wrist }) => [id, wrist === 'spare' ? 'spare' : 'missed'])),
    omitted: omitted.length,
    continues: burst ? (burst.continues ?? { id: burst.id, at: burst.at }) : null,
    budget,
    urgent,
    hiding,
    yields: world.presence.away && !urgent,
    read: memory.read.splice(0),
  });
}

export function launchTest(turn: Turn, deviceId: string): void {
  start(turn, [deviceId], {
    purpose: 'test',
    expiresAt: turn.now + MINUTE,
    leadIds: [],
    riders: {},
    omitted: 0,
    continues: null,
    budget: null,
    urgent: true,
    hiding: false,
    yields: false,
    read: [],
  });
}
