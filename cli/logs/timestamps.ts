import { DAY, MINUTE, SECOND } from '../../shared/time.ts';

export interface Timestamp {
  at: number;
  /** Minutes ahead of UTC, as written. A time with no zone is read as UTC, so its hour stays as written. */
  utcOffset: number;
}

/** Which comes first in a date such as 01/02/2024. */
export type DateOrder = 'day' | 'month';

const CLOCK =
  /(?:^|[T\s,]\s?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?(?:([ap])\.?m\.?)?\s?(?:Z|UTC|GMT)?(?:([+-])(\d\d?)(?::?(\d\d))?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)/;
const NAMED_MONTH =
  /^(?:[a-z]+,? )??(?:(\d\d?)[ -]([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d\d?)),?[ -](\d{4}|\d\d)$/i;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const LONGEST = 64;

export function hasYearLast(text: string): boolean {
  return YEAR_LAST.test(text);
}

/** The order that some date in the column proves, by a number over 12. Dates with dots put the day first. */
export function dateOrderOf(column: Iterable<string>): DateOrder | undefined {
  let dotted = false;
  for (const text of column) {
    const [, first, separator, second] = YEAR_LAST.exec(text) ?? [];
    if (Number(first) > 12) return 'day';
    if (Number(second) > 12) return 'month';
    dotted ||= separator === '.';
  }
  return dotted ? 'day' : undefined;
}

/** Reads ISO 8601, Unix time and what spreadsheets turn those into. Throws with the cause. */
export function parseTimestamp(text: string, order?: DateOrder): Timestamp {
  const timestamp = text.length > LONGEST ? undefined : (fromNumber(text) ?? fromCalendar(text, order));
  if (!timestamp)
    throw new Error(`the time ${quote(text)} is not a date and time such as 2024-03-09T14:30:00Z`);
  return timestamp;
}

/** A cell as a message shows it: short, on one line and without control characters. */
export function quote(cell: string): string {
  return JSON.stringify(cell.length > LONGEST ? `${cell.slice(0, LONGEST)}…` : cell);
}

/** Each unit is taken only for dates from 1973 on, where the three cannot be confused. */
function fromNumber(text: string): Timestamp | undefined {
  if (!/^\d+([.,]\d+)?$/.test(text)) return undefined;
  const value = Number(text.replace(',', '.'));
  if (value >= 1e11 && value < 1e13) return { at: value, utcOffset: 0 };
  if (value >= 1e8 && value < 1e10) return { at: value * SECOND, utcOffset: 0 };
  if (value < 26_665 || value >= 1e5) return undefined;
  return { at: SPREADSHEET_EPOCH + Math.round((value * DAY) / SECOND) * SECOND, utcOffset: 0 };
}

function fromCalendar(text: string, order?: DateOrder): Timestamp | undefined {
  const clock = CLOCK.exec(text);
  const date = dateParts(text.slice(0, clock?.index).replace(/,$/, '').trim(), order);
  if (!date) return undefined;
  const [, hours = 0, minutes = 0, seconds = 0, fraction = 0, half, sign, zoneHours = 0, zoneMinutes = 0] =
    clock ?? [];
  if (+hours > (half ? 12 : 23) || +minutes > 59 || +seconds > 60 || +zoneHours > 14 || +zoneMinutes > 59) {
    return undefined;
  }
  const [year, month, day] = date;
  const midnight = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== day) return undefined;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hours;
  const offset = +zoneHours * 60 + +zoneMinutes;
  const utcOffset = sign === '-' ? 0 - offset : offset;
  const sinceMidnight =
    (hour * 60 + +minutes) * MINUTE + Math.round(Number(`${seconds}.${fraction}`) * SECOND);
  return { at: midnight.getTime() + sinceMidnight - utcOffset * MINUTE, utcOffset };
}

function dateParts(text: string, order?: DateOrder): [year: number, month: number, day: number] | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return [Number(iso[1]), Number(iso[2]), Number(iso[3])];

  const named = NAMED_MONTH.exec(text);
  if (named) {
    const name = (named[2] ?? named[3] ?? '').toLowerCase();
    return [
      Number(named[5]),
      MONTHS.findIndex((month) => month.startsWith(name)) + 1,
      Number(named[1] ?? named[4]),
    ];
  }

  const numeric = YEAR_LAST.exec(text);
  if (numeric?.[0] !== text) return undefined;
  const [first, second, year] = [Number(numeric[1]), Number(numeric[3]), Number(numeric[4])];
  if (!order && first !== second) {
    throw new Error(
      `the date ${quote(text)} could have the day or the month first. Write dates as YYYY-MM-DD`,
    );
  }
  return order === 'day' ? [year, second, first] : [year, first, second];
}
