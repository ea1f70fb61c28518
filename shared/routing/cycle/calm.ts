import { titleWithoutCounts } from '../../text.ts';
import { HOUR, MINUTE } from '../../time.ts';
import { isGlance } from '../decide.ts';
import type { Life } from '../life.ts';
import type { Budget, Push } from './state.ts';
import type { Turn } from './turn.ts';

/** A burst that goes on buzzes again after this long. */
const LONGEST_SILENCE = 5 * MINUTE;
/** What the user rarely opens stays one burst across gaps this many times as long. */
const CHATTER_PATIENCE = 3;

type Message = Pick<Life, 'site' | 'at' | 'text' | 'score'>;

export function conversationOf({ site, text }: Message): string {
  return `${site} ${titleWithoutCounts(text?.title ?? '')}`;
}

/** Whether the buzz that began a push's burst has been felt, may yet be, or was lost. */
export function buzzOf(push: Push): 'felt' | 'pending' | 'lost' {
  // Only a buzz that was felt is ever continued.
  const legs = Object.values(push.legs);
  if (push.continues || legs.some(({ stage }) => stage === 'shown')) return 'felt';
  return legs.some(({ judged, stage }) => !judged && stage !== 'ended') ? 'pending' : 'lost';
}

/** The last push of a burst that this message continues. What the user has seen starts no burst. */
export function burstBefore(turn: Turn, message: Message): Push | undefined {
  const { threshold, deadlines } = turn.world.settings;
  const chatter = message.score?.readiness === 'ready' && message.score.pDesktop < threshold;
  const since = message.at - deadlines.burstMs * (chatter ? CHATTER_PATIENCE : 1);
  const carries = (life: Life): boolean =>
    life.at > since &&
    life.at <= message.at &&
    life.seenAt === null &&
    (life.wrist === 'sent' || life.wrist === 'shown') &&
    conversationOf(life) === conversationOf(message);
  return turn.memory.pushes.findLast(
    (push) =>
      push.purpose === 'new' &&
      buzzOf(push) !== 'lost' &&
      message.at - (push.continues ?? push).at < LONGEST_SILENCE &&
      turn.named(push.leadIds).some(carries),
  );
}

/** What the user asked for, by a rule or by presenting, has no budget. */
export function budgetOf(life: Life): Budget | null {
  if (isGlance(life)) return 'glance';
  return life.reason === 'away' ? 'away' : null;
}

function recentBuzzes(turn: Turn, budget: Budget): number[] {
  return turn.memory.buzzes[budget].filter((at) => at > turn.now - HOUR && at <= turn.now);
}

export function hasBudget(turn: Turn, budget: Budget): boolean {
  const { glanceBudget, awayBudget } = turn.world.settings;
  return recentBuzzes(turn, budget).length < (budget === 'glance' ? glanceBudget : awayBudget);
}

export function spend(turn: Turn, budget: Budget): void {
  turn.memory.buzzes[budget] = [...recentBuzzes(turn, budget), turn.now];
}

/** Past the away budget, one merged push may go every quarter of an hour. */
export function mayMerge(turn: Turn): boolean {
  const last = recentBuzzes(turn, 'away').at(-1);
  return last === undefined || turn.reached(last + 15 * MINUTE);
}

/** A push that was left to another computer buzzed nobody. */
export function refund(turn: Turn, push: Push): void {
  const spent = push.budget && turn.memory.buzzes[push.budget];
  if (spent?.includes(push.at)) spent.splice(spent.indexOf(push.at), 1);
}
