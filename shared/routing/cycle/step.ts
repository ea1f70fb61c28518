import type { Life } from '../life.ts';
import { arrive, type Verdict } from './arrival.ts';
import { awaitsWithdrawal, expireReceipts, settleBanners } from './banners.ts';
import { forgiveClockChange } from './clock-change.ts';
import { closeFinished, isTaught } from './closing.ts';
import { recordReceipt, recordResult, settleDeliveries } from './deliveries.ts';
import { launchTest } from './launch.ts';
import { claim, leaveToOther } from './other-computers.ts';
import { followUser, lessonOf, recordBanner, recordTap, see, settleOutcomes } from './outcomes.ts';
import type { Arrival, Effect, Event, State, World } from './state.ts';
import { Turn } from './turn.ts';
import { settleWrist } from './wrist.ts';

export interface Stepped {
  state: State;
  /** The rows to store, before any effect runs. */
  changed: Life[];
  effects: Effect[];
  /** When the next `tick` is needed; null when nothing is outstanding. */
  wakeAt: number | null;
  /** For an arrival. */
  verdict: Verdict | null;
}

/** The notifications an event is about. Closed ones must be put into the state before the step. */
export function idsNamedBy(event: Event): string[] {
  if (event.type === 'viewed') return event.ids;
  if (event.type !== 'arrived' && 'id' in event) return [event.id];
  const reply = event.type === 'heard' && event.news.kind === 'reply' ? event.news.reply : null;
  return reply?.kind === 'tap' ? [reply.itemId] : [];
}

function apply(turn: Turn, event: Exclude<Event, Arrival>): void {
  if (event.type === 'test') launchTest(turn, event.deviceId);
  if (event.type === 'sent') recordResult(turn, event.deviceId, event.pushId, event.result);
  if (event.type === 'heard') {
    const { deviceId, news } = event;
    if (news.kind === 'fate') recordResult(turn, deviceId, news.pushId, news.fate);
    if (news.kind !== 'reply') return;
    if (news.reply.kind === 'tap') recordTap(turn, deviceId, news.reply);
    else recordReceipt(turn, deviceId, news.reply.pushId);
  }
  for (const life of turn.named(idsNamedBy(event))) {
    if (event.type === 'banner') recordBanner(turn, life, event);
    if (event.type === 'taken') leaveToOther(turn, life);
    if (event.type === 'taught') turn.update(life, { taught: event.lesson });
    if (event.type === 'corrected') turn.update(life, { correction: event.label });
    if (event.type === 'viewed' || event.type === 'corrected') see(turn, life);
  }
}

/** What a life still asks of the outside. Each is asked for once, and again after a restart. */
function debts(life: Life, before: Life | undefined): Effect[] {
  const effects: Effect[] = [];
  if (life.banner === 'owed' && before?.banner !== 'owed') effects.push({ type: 'show', life });
  if (awaitsWithdrawal(life) && !(before && awaitsWithdrawal(before)))
    effects.push({ type: 'withdraw', life });
  const lesson = lessonOf(life);
  const differs = before ? JSON.stringify(lesson) !== JSON.stringify(lessonOf(before)) : !isTaught(life);
  if (differs) effects.push({ type: 'teach', life, lesson });
  return effects;
}

/**
 * The life cycle of all notifications, as one pure function. Whatever the event, every deadline and
 * queue is then settled against the world as it is now, so a lost or repeated `tick` does no harm.
 */
export function step(state: State, event: Event, world: World): Stepped {
  const turn = new Turn(state, world);
  const restarted = event.type === 'restarted';
  forgiveClockChange(turn);
  followUser(turn);
  let verdict: Verdict | null = null;
  if (event.type === 'arrived') verdict = arrive(turn, event);
  else apply(turn, event);

  expireReceipts(turn);
  settleDeliveries(turn, restarted);
  settleOutcomes(turn);
  const pushesBefore = turn.memory.pushCount;
  settleWrist(turn);
  // New pushes have deadlines too.
  if (turn.memory.pushCount !== pushesBefore) settleDeliveries(turn, false);
  settleBanners(turn);
  if (event.type === 'arrived') for (const life of turn.named([event.id])) claim(turn, life);
  closeFinished(turn);

  const changed = turn.named([...turn.changed]);
  for (const life of restarted ? turn.lives.values() : changed) {
    turn.effects.push(...debts(life, restarted ? undefined : state.lives.get(life.id)));
  }
  for (const life of turn.where(({ open }) => open === 0)) turn.lives.delete(life.id);
  const { lives, memory, effects, wakeAt } = turn;
  return { state: { lives, memory }, changed, effects, wakeAt, verdict };
}
