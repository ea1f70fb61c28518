import { DAY, MINUTE } from '../time.ts';
import type { Schedule } from './settings.ts';

/** Minutes that local time is ahead of UTC at an instant. */
export type OffsetAt = (at: number) => number;

// 1 January 1970 was a Thursday.
const EPOCH_WEEKDAY = 4;

function sinceMidnight(clockTime: string): number {
  return (Number(clockTime.slice(0, 2)) * 60 + Number(clockTime.slice(3))) * MINUTE;
}

/** The spans that start on a local day, as local instants. */
function spansOn(schedule: Schedule, day: number): [start: number, end: number][] {
  return schedule
    .filter(({ days }) => days.includes((day + EPOCH_WEEKDAY) % 7))
    .map(({ from, to }) => [
      day * DAY + sinceMidnight(from),
      (to > from ? day : day + 1) * DAY + sinceMidnight(to),
    ]);
}

export function inSchedule(schedule: Schedule, at: number, utcOffset: number): boolean {
  const local = at + utcOffset * MINUTE;
  const today = Math.floor(local / DAY);
  return [today - 1, today].some((day) =>
    spansOn(schedule, day).some(([start, end]) => start <= local && local < end),
  );
}

/** The next instant at which the schedule starts or stops holding; null when it never does. */
export function nextChange(schedule: Schedule, now: number, offsetAt: OffsetAt): number | null {
  const offset = offsetAt(now);
  const holds = inSchedule(schedule, now, offset);
  const today = Math.floor((now + offset * MINUTE) / DAY);
  const edges = Array.from({ length: 9 }, (_, index) => spansOn(schedule, today - 1 + index))
    .flat(2)
    .flatMap((local) => {
      // The clocks may change before the edge, so try it under both offsets.
      const guess = local - offset * MINUTE;
      return [guess, local - offsetAt(guess) * MINUTE];
    })
    .filter((edge) => edge > now)
    .sort((a, b) => a - b);
  return edges.find((edge) => inSchedule(schedule, edge, offsetAt(edge)) !== holds) ?? null;
}
