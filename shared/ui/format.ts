import { DAY, HOUR, MINUTE, SECOND } from '../time.ts';

/** Dates and numbers in the browser's own locale and time zone. */

/** Making a formatter is slow, so each is made once, and only by a page that needs it. */
function formatter(create: () => { format(value: number): string }): (value: number) => string {
  let made: ReturnType<typeof create> | undefined;
  return (value) => {
    made ??= create();
    return made.format(value);
  };
}

const dates = (options: Intl.DateTimeFormatOptions): ((at: number) => string) =>
  formatter(() => new Intl.DateTimeFormat(undefined, options));
const numbers = (options: Intl.NumberFormatOptions): ((value: number) => string) =>
  formatter(() => new Intl.NumberFormat(undefined, options));

export const formatTime = dates({ timeStyle: 'short' });
export const formatDate = dates({ dateStyle: 'medium' });
export const formatDateTime = dates({ dateStyle: 'medium', timeStyle: 'short' });
export const formatDay = dates({ weekday: 'long', day: 'numeric', month: 'long' });
export const formatWeekday = dates({ weekday: 'short' });
export const formatNumber = numbers({ maximumFractionDigits: 2 });
/** Takes a fraction: 0.35 is "35%". */
export const formatPercent = numbers({ style: 'percent' });

/** "1 rule", "1,200 rules". */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

const UNITS = (
  [
    ['day', DAY],
    ['hour', HOUR],
    ['minute', MINUTE],
    ['second', SECOND],
  ] as const
).map(([unit, size]) => ({ unit, size, format: numbers({ style: 'unit', unit, maximumFractionDigits: 1 }) }));
const formatMilliseconds = numbers({ style: 'unit', unit: 'millisecond', maximumFractionDigits: 0 });

/** In its largest unit: "340 ms", "1.5 hr". */
export function formatDuration(ms: number): string {
  const largest = UNITS.find(({ size }) => ms >= size);
  return largest ? largest.format(ms / largest.size) : formatMilliseconds(ms);
}

let relative: Intl.RelativeTimeFormat | undefined;

/** "just now", "5 minutes ago". It sits inside English sentences, so it is English too. */
export function formatAgo(at: number, now: number = Date.now()): string {
  const largest = UNITS.find(({ size }) => now - at >= size);
  if (!largest || largest.unit === 'second') return 'just now';
  relative ??= new Intl.RelativeTimeFormat('en');
  return relative.format(-Math.floor((now - at) / largest.size), largest.unit);
}
