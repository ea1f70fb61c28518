import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pauseEnd } from '../../../shared/routing/modes.ts';
import { inSchedule, nextChange } from '../../../shared/routing/schedule.ts';
import { DAY, MINUTE } from '../../../shared/time.ts';

const zone = new Intl.DateTimeFormat('en', { timeZone: 'America/New_York', timeZoneName: 'shortOffset' });
const newYork = (at: number) => Number(zone.format(at).split('GMT')[1]) * 60;
const WEDNESDAY_NIGHT = [{ days: [3], from: '22:00', to: '07:00' }];
const NIGHTLY = [{ days: [0, 1, 2, 3, 4, 5, 6], from: '22:00', to: '07:00' }];

describe.each([
  ['January', '2027-01-06', '2027-01-07', '-05:00'],
  ['July', '2027-07-07', '2027-07-08', '-04:00'],
])('quiet on Wednesday nights in New York, in %s', (_month, wednesday, thursday, offset) => {
  test.each([
    [`${wednesday}T02:00`, false],
    [`${wednesday}T22:30`, true],
    [`${thursday}T02:00`, true],
    [`${thursday}T07:00`, false],
  ])('%s is quiet: %s', (time, quiet) => {
    const at = Date.parse(time + offset);
    expect(inSchedule(WEDNESDAY_NIGHT, at, newYork(at))).toBe(quiet);
  });
});

test.each([
  ['2027-03-13T23:00-05:00', '2027-03-14T07:00-04:00'],
  ['2027-11-06T23:00-04:00', '2027-11-07T07:00-05:00'],
])('a night in which the clocks change ends at seven by the new time (%s)', (now, end) => {
  expect(nextChange(NIGHTLY, Date.parse(now), newYork)).toBe(Date.parse(end));
});

test('a schedule that is empty, or covers the whole week, never changes', () => {
  expect(nextChange([], 0, () => 0)).toBeNull();
  expect(nextChange([{ ...NIGHTLY[0], to: '22:00' }], 10 * DAY, () => 0)).toBeNull();
});

test('nothing changes before the next change, and something does then', async () => {
  const time = fc
    .integer({ min: 0, max: 47 })
    .map((half) => `${String(half >> 1).padStart(2, '0')}:${half % 2 ? 30 : '00'}`);
  const span = fc.record({ days: fc.subarray([0, 1, 2, 3, 4, 5, 6]), from: time, to: time });
  const instant = fc
    .integer({ min: 20_000 * 24 * 60, max: 21_000 * 24 * 60 })
    .map((minutes) => minutes * MINUTE);
  await fc.assert(
    fc.property(
      fc.array(span, { maxLength: 3 }),
      instant,
      fc.constantFrom(-480, 0, 330),
      (schedule, now, offset) => {
        const holds = inSchedule(schedule, now, offset);
        const change = nextChange(schedule, now, () => offset);
        for (let at = now; at < (change ?? now + 8 * DAY); at += 29 * MINUTE) {
          if (inSchedule(schedule, at, offset) !== holds) return false;
        }
        return change === null || inSchedule(schedule, change, offset) !== holds;
      },
    ),
    { seed: 1 },
  );
});

test.each([
  ['2027-01-06T23:50-05:00', '2027-01-07T06:00-05:00'],
  ['2027-01-07T00:30-05:00', '2027-01-07T06:00-05:00'],
  ['2027-03-13T09:00-05:00', '2027-03-14T06:00-04:00'],
])('a pause until tomorrow at %s ends at %s', (now, end) => {
  expect(pauseEnd('tomorrow', Date.parse(now), newYork)).toBe(Date.parse(end));
});
