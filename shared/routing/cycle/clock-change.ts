import type { Turn } from './turn.ts';

/** After the clock is set back, what now lies in the future would hold its deadlines up by as much. */
export function forgiveClockChange(turn: Turn): void {
  const { now, memory, world } = turn;
  for (const push of memory.pushes.filter(({ at }) => at > now)) {
    const jump = push.at - now;
    push.at = now;
    push.expiresAt -= jump;
    if (push.continues) push.continues.at -= jump;
    for (const leg of Object.values(push.legs)) leg.retryAt -= jump;
  }
  const latest = now + world.settings.deadlines.receiptMs;
  for (const life of turn.where(({ receiptDueAt }) => receiptDueAt !== null && receiptDueAt > latest)) {
    turn.update(life, { receiptDueAt: latest });
  }
}
