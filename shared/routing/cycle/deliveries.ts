import { HOUR, MINUTE, SECOND } from '../../time.ts';
import { afterMiss, afterReceipt, type Trouble, UNTRIED } from '../health.ts';
import type { Life } from '../life.ts';
import type { SendResult } from '../push.ts';
import { isPaused } from '../settings.ts';
import { bringBack, spare } from './banners.ts';
import { refund } from './calm.ts';
import { send } from './outgoing.ts';
import type { Leg, Push } from './state.ts';
import type { Turn } from './turn.ts';

const MAX_PUSHES = 200;
const UNSETTLED: Leg['stage'][] = ['sending', 'retrying', 'queued'];

function carried(turn: Turn, push: Push): Life[] {
  return turn.named([...push.leadIds, ...Object.keys(push.riders)]);
}

function miss(turn: Turn, deviceId: string, leg: Leg, cause: Trouble): void {
  const before = turn.memory.health[deviceId] ?? UNTRIED;
  const after = afterMiss(before, cause);
  turn.memory.health[deviceId] = after;
  leg.judged = true;
  if (after.trouble && !before.trouble) turn.effects.push({ type: 'warn', deviceId, trouble: after.trouble });
}

export function recordResult(turn: Turn, deviceId: string, pushId: string, result: SendResult): void {
  const push = turn.memory.pushes.find(({ id }) => id === pushId);
  const leg = push?.legs[deviceId];
  if (!push || !leg) return;
  const note = (step: 'accepted' | 'duplicate'): void => {
    for (const life of carried(turn, push)) turn.update(life, {}, step, deviceId);
  };
  if (!UNSETTLED.includes(leg.stage)) return;
  if (result === 'unreachable') {
    leg.stage = 'retrying';
    leg.retryAt = turn.now + Math.min(SECOND * 2 ** leg.tries, 2 * MINUTE);
    if (!leg.judged) miss(turn, deviceId, leg, 'unreachable');
  } else if (result === 'accepted' || result === 'queued') {
    leg.stage = result;
    if (result === 'accepted') note(result);
  } else {
    leg.stage = 'ended';
    leg.refused = result === 'refused' || result === 'gone';
    if (result === 'refused') miss(turn, deviceId, leg, 'relay-setup');
    if (result === 'gone') miss(turn, deviceId, leg, 'subscription-gone');
    if (result !== 'duplicate') return;
    leg.judged = true;
    note(result);
    if (Object.values(push.legs).every(({ stage }) => stage === 'ended')) refund(turn, push);
  }
}

export function recordReceipt(turn: Turn, deviceId: string, pushId: string): void {
  const { memory, now } = turn;
  const push = memory.pushes.find(({ id }) => id === pushId);
  const leg = push?.legs[deviceId];
  if (leg?.stage === 'shown') return;
  // A receipt that was on its way when a later push was refused does not answer that refusal.
  const later = push ? memory.pushes.slice(memory.pushes.indexOf(push) + 1) : [];
  if (!later.some(({ legs }) => legs[deviceId]?.refused)) {
    memory.health[deviceId] = afterReceipt(
      memory.health[deviceId] ?? UNTRIED,
      now,
      push ? now - push.at : null,
    );
  }
  if (!push || !leg) return;
  // A receipt can overtake the relay's answer, and proves what that would have said.
  recordResult(turn, deviceId, pushId, 'accepted');
  Object.assign(leg, { stage: 'shown', judged: true });
  for (const life of carried(turn, push))
    spare(turn, turn.update(life, { wrist: 'shown' }, 'shown', deviceId));
}

function isPointless(turn: Turn, push: Push): boolean {
  if (turn.now >= push.expiresAt) return true;
  if (push.purpose === 'test') return false;
  if (!push.urgent && (turn.quiet || isPaused(turn.world.settings, turn.now))) return true;
  const onDesktop = (life: Life): boolean =>
    push.hiding && life.receiptDueAt === null && life.wrist !== 'shown';
  return turn.named(push.leadIds).every((life) => life.seenAt !== null || onDesktop(life));
}

function judge(turn: Turn, push: Push, deadline: number): void {
  for (const [deviceId, leg] of Object.entries(push.legs)) {
    if (!leg.judged && !turn.overslept(deadline)) miss(turn, deviceId, leg, 'silent');
    leg.judged = true;
  }
}

function retryOrStop(turn: Turn, push: Push, restarted: boolean): void {
  for (const [deviceId, leg] of Object.entries(push.legs)) {
    if (!UNSETTLED.includes(leg.stage)) continue;
    if (isPointless(turn, push)) {
      Object.assign(leg, { stage: 'ended', judged: true });
      if (turn.now < push.expiresAt) turn.effects.push({ type: 'cancel', deviceId, pushId: push.id });
    } else if (leg.stage === 'retrying' ? turn.reached(leg.retryAt) : restarted && leg.stage === 'sending') {
      send(turn, push, deviceId);
    } else {
      turn.reached(push.expiresAt);
    }
  }
}

/** No device showed it, so its notifications return to where they were. */
function giveUp(turn: Turn, push: Push): void {
  const sentSince = new Set(
    turn.memory.pushes.slice(turn.memory.pushes.indexOf(push) + 1).flatMap((later) => carried(turn, later)),
  );
  for (const life of carried(turn, push)) {
    if (life.wrist !== 'sent' || sentSince.has(life)) continue;
    const rider = push.riders[life.id];
    const elsewhere = life.trail.at(-1)?.name === 'duplicate';
    if (elsewhere) turn.update(life, { wrist: rider ?? 'none' });
    else turn.update(life, { wrist: rider ?? 'missed' }, 'failed');
    if (!elsewhere || life.route !== 'digest') bringBack(turn, life);
  }
}

function settlePush(turn: Turn, push: Push, restarted: boolean): void {
  const { deviceIds, settings, catchingUp } = turn.world;
  for (const deviceId of Object.keys(push.legs))
    if (!deviceIds.includes(deviceId)) delete push.legs[deviceId];
  const legs = Object.values(push.legs);
  const unconfirmed = (): boolean => carried(turn, push).some(({ wrist }) => wrist === 'sent');
  const deadline = push.at + settings.deadlines.receiptMs;
  const overdue = !catchingUp && (legs.some((leg) => !leg.judged) || unconfirmed()) && turn.reached(deadline);
  if (overdue) judge(turn, push, deadline);

  // With the relay out of reach, there is no sense in keeping a banner waiting.
  if (legs.every(({ stage }) => stage === 'retrying' || stage === 'ended')) {
    for (const life of turn.named(push.leadIds)) if (life.receiptDueAt !== null) bringBack(turn, life);
  }
  retryOrStop(turn, push, restarted);
  const hopeless = legs.every(({ stage }) => stage === 'ended' || (overdue && stage === 'accepted'));
  if (hopeless && unconfirmed()) giveUp(turn, push);
}

export function settleDeliveries(turn: Turn, restarted: boolean): void {
  const { memory, world } = turn;
  for (const push of memory.pushes) settlePush(turn, push, restarted);
  for (const id of Object.keys(memory.health)) if (!world.deviceIds.includes(id)) delete memory.health[id];
  // A finished push is kept a while, for its burst and for late receipts.
  memory.pushes = memory.pushes.filter(
    (push, index, all) =>
      isOutstanding(push) ||
      carried(turn, push).some(({ wrist }) => wrist === 'sent') ||
      (turn.now < push.at + HOUR + MINUTE && index >= all.length - MAX_PUSHES),
  );
}

/** Whether the relay may hold news of it. */
export function isOutstanding(push: Push): boolean {
  return Object.values(push.legs).some(({ stage, judged }) => !judged || UNSETTLED.includes(stage));
}
