import type { PushMessage } from '../../../shared/protocol/messages.ts';
import { SECOND } from '../../../shared/time.ts';
import type { Computer } from './database.ts';

type Clock = Pick<Computer, 'clockOffset' | 'lastLag' | 'heardAt'>;

const APART = 15 * SECOND;
const ALIKE = 5 * SECOND;

/**
 * What a push tells about the computer's clock. The quickest push gives the offset, and the digits and the
 * test are awaited, so they set it. A backlog arrives all at once: two pushes that arrive apart but seem
 * equally late show that a clock has been changed.
 */
export function readClock(
  { clockOffset, lastLag, heardAt }: Clock,
  message: PushMessage,
  now: number,
): Clock {
  const lag = now - message.at;
  const steady = heardAt !== null && now - heardAt > APART && Math.abs(lag - lastLag) < ALIKE;
  const prompt = steady || message.kind !== 'notifications';
  return { clockOffset: prompt ? lag : Math.min(clockOffset, lag), lastLag: lag, heardAt: now };
}
