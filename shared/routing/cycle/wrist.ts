import { HOUR } from '../../time.ts';
import { isGlance, phoneAlertsItself } from '../decide.ts';
import type { Life, Wrist } from '../life.ts';
import { nextChange } from '../schedule.ts';
import { isPaused, siteSettings } from '../settings.ts';
import { bringBack } from './banners.ts';
import { budgetOf, burstBefore, buzzOf, conversationOf, hasBudget, mayMerge } from './calm.ts';
import { launch, likeliestFirst } from './launch.ts';
import type { Turn } from './turn.ts';

/** Older than this, an unseen desktop notification is no longer news for the wrist. */
const STALE_AFTER = 12 * HOUR;
const WAITING: Wrist[] = ['spare', 'digest', 'due', 'missed'];

/** Where a waiting notification belongs now, since the user, the hour and the settings move on. */
function queueFor(turn: Turn, life: Life): Wrist {
  const { settings, presence, deviceIds } = turn.world;
  const { wrist, site } = life;
  const unwanted =
    life.seenAt !== null ||
    deviceIds.length === 0 ||
    siteSettings(settings, site).off ||
    (life.ruleId === null && phoneAlertsItself(settings, site, presence));
  if (unwanted) return 'none';
  if (wrist === 'digest') return wrist;
  if (turn.now - life.at > STALE_AFTER) return 'none';
  if (wrist === 'missed' || life.urgent) return wrist;
  if (turn.quiet) return 'digest';
  const returned = life.reason === 'away' && !presence.away;
  return returned || isPaused(settings, turn.now) ? 'spare' : wrist;
}

function requeue(turn: Turn): void {
  for (const life of turn.where(({ wrist }) => WAITING.includes(wrist))) {
    const wrist = queueFor(turn, life);
    if (wrist === life.wrist) continue;
    turn.update(life, { wrist });
    bringBack(turn, life);
  }
}

/** Buzzes for a conversation's first message and merges the rest. Returns those held back by the away budget. */
function sendConversation(turn: Turn, lives: [Life, ...Life[]]): Life[] {
  const newestFirst = lives.toSorted((a, b) => b.at - a.at);
  const burst = burstBefore(turn, lives[0]);
  if (burst) {
    const { mergeMs, burstMs } = turn.world.settings.deadlines;
    const hurried = lives.some((life) => life.route === 'watch');
    // The rest may go silently only once the first is known to have buzzed.
    if (buzzOf(burst) === 'pending' || !turn.reached(burst.at + (hurried ? mergeMs : burstMs))) return [];
    launch(turn, 'new', newestFirst, { burst });
    // Those that did not fit follow in the next update.
    if (turn.where(({ wrist }) => wrist === 'due').length > 0) turn.reached(turn.now + mergeMs);
    return [];
  }
  const lead = newestFirst.find((life) => budgetOf(life) === null) ?? newestFirst[0] ?? lives[0];
  const budget = budgetOf(lead);
  if (budget === null || hasBudget(turn, budget)) {
    launch(turn, 'new', [lead, ...newestFirst.filter((life) => life !== lead)], { budget });
    return [];
  }
  for (const life of lives.filter(isGlance)) bringBack(turn, turn.update(life, { wrist: 'spare' }));
  return lives.filter((life) => !isGlance(life));
}

function sendDue(turn: Turn): Life[] {
  const due = turn.where(({ wrist, urgent }) => wrist === 'due' && !urgent);
  const conversations = new Map<string, [Life, ...Life[]]>();
  for (const life of due) {
    const key = conversationOf(life);
    conversations.set(key, [...(conversations.get(key) ?? []), life]);
  }
  return [...conversations.values()].flatMap((lives) => sendConversation(turn, lives));
}

/** What the user left unseen, and what the away budget held back, go as one push. */
function sendSummary(turn: Turn, overBudget: Life[]): void {
  const left = turn.world.presence.away ? turn.where(({ wrist }) => wrist === 'spare') : [];
  const lives = [...overBudget, ...left];
  if (lives.length === 0 || !(hasBudget(turn, 'away') || mayMerge(turn))) return;
  launch(turn, overBudget.length > 0 ? 'merged' : 'left', likeliestFirst(lives), { budget: 'away' });
}

function sendDigest(turn: Turn): void {
  const lives = turn.where(({ wrist }) => wrist === 'digest');
  const { digestMs } = turn.world.settings.deadlines;
  // What quiet hours kept back is due as soon as they end; what a rule keeps back collects for a while.
  const dueAt = (life: Life): number => (life.reason === 'rule' ? life.at + digestMs : life.at);
  if (lives.some((life) => turn.reached(dueAt(life)))) launch(turn, 'digest', likeliestFirst(lives));
}

export function settleWrist(turn: Turn): void {
  const { settings, offsetAt } = turn.world;
  requeue(turn);
  for (const life of turn.where(({ wrist, urgent }) => wrist === 'due' && urgent))
    launch(turn, 'new', [life]);

  if (turn.quiet || isPaused(settings, turn.now)) {
    const waiting = turn.quiet && turn.where(({ wrist }) => wrist === 'digest').length > 0;
    const until = waiting ? nextChange(settings.quietHours, turn.now, offsetAt) : null;
    if (until !== null) turn.reached(until);
    return;
  }
  sendDigest(turn);
  sendSummary(turn, sendDue(turn));
}
