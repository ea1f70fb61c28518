import type { Schedule } from '../../../shared/routing/settings.ts';
import { formatTime, formatWeekday } from '../../../shared/ui/format.ts';

/** Monday first. Sunday is 0, as in the settings. */
export const WEEK = [1, 2, 3, 4, 5, 6, 0];
export const WEEKDAYS = [1, 2, 3, 4, 5];

const NAMED_DAYS: Record<string, string> = {
  '': 'never',
  '1234560': 'every day',
  '12345': 'on weekdays',
  '60': 'at weekends',
};

export function weekdayName(day: number): string {
  // 1 January 2023 was a Sunday.
  return formatWeekday(new Date(2023, 0, 1 + day).getTime());
}

function localClock(time: string): string {
  return formatTime(Date.parse(`2023-01-01T${time}`));
}

/** "22:00–07:00 on weekdays", with the times as the user's locale writes them. */
export function describeSchedule(schedule: Schedule): string {
  return schedule
    .map(({ days, from, to }) => {
      const ordered = WEEK.filter((day) => days.includes(day));
      const when = NAMED_DAYS[ordered.join('')] ?? `on ${ordered.map(weekdayName).join(', ')}`;
      return `${localClock(from)}–${localClock(to)} ${when}`;
    })
    .join('; ');
}
