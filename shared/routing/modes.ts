import { DAY, HOUR, MINUTE } from '../time.ts';
import type { OffsetAt } from './schedule.ts';
import type { Settings } from './settings.ts';

/** A forgotten "presenting" switch would hold every banner for ever. */
export const PRESENTING_LASTS = 2 * HOUR;

const MORNING = 6 * HOUR;

export type PauseLength = 'hour' | 'tomorrow' | 'resumed';

/** "Tomorrow" is the next 06:00, so that a pause set just before midnight lasts the night. */
export function pauseEnd(length: PauseLength, now: number, offsetAt: OffsetAt): Settings['pausedUntil'] {
  if (length === 'resumed') return length;
  if (length === 'hour') return now + HOUR;
  const local = now + offsetAt(now) * MINUTE;
  const morning = (Math.floor((local - MORNING) / DAY) + 1) * DAY + MORNING;
  return morning - offsetAt(now + morning - local) * MINUTE;
}
