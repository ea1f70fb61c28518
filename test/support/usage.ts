import { pick, seededRandom } from '../../shared/random.ts';
import { DAY, HOUR, SECOND } from '../../shared/time.ts';
import type { Stay } from '../../shared/usage/hours/series.ts';
import type { Visit } from '../../shared/usage/visits.ts';

export const MONDAY = Date.UTC(2024, 0, 1);

interface Shape {
  days: number;
  from?: number;
  sites?: number;
  meanStayMs?: number;
}

/**
 * A simulated person who works from 9 to 17 UTC. They often go back to the site they came from, which a
 * first-order chain cannot see, and spend the hour from 12 on one site.
 */
export function simulatedStays({
  days,
  from = MONDAY,
  sites = 12,
  meanStayMs = 240 * SECOND,
}: Shape): Stay[] {
  const random = seededRandom(7);
  const apps = Array.from({ length: sites }, (_, index) => `https://site${index}.example`);
  const stays: Stay[] = [];
  for (let day = from; day < from + days * DAY; day += DAY) {
    for (let start = day + 9 * HOUR; start < day + 17 * HOUR; ) {
      const [before, current] = [stays.at(-2)?.app, stays.at(-1)?.app];
      const lunch = start >= day + 12 * HOUR && start < day + 13 * HOUR;
      const chosen =
        before && before !== LUNCH && random() < 0.6
          ? before
          : pick(random, apps, (app, index) => (app === current ? 0 : 1 / (index + 1)));
      const end = lunch ? day + 13 * HOUR : start + SECOND + Math.round(-Math.log(1 - random()) * meanStayMs);
      stays.push({ app: lunch ? LUNCH : chosen, start, end });
      start = end;
    }
  }
  return stays;
}

export const LUNCH = 'https://lunch.example';

export const visitsOf = (stays: Stay[]): Visit[] =>
  stays.map(({ app, start }) => ({ app, at: start, utcOffset: 0 }));

/** One visit per letter. */
export const spell = (letters: string, everyMs = 10 * SECOND): Visit[] =>
  [...letters].map((app, index) => ({ app, at: MONDAY + index * everyMs, utcOffset: 0 }));
