import { expect, test } from 'vitest';
import { isHiddenUnseen } from '../../../shared/routing/cycle/banners.ts';
import { lessonOf } from '../../../shared/routing/cycle/outcomes.ts';
import { ROUTES } from '../../../shared/routing/settings.ts';
import { simulateNotifications } from '../../../shared/simulation/notifications.ts';

const now = Date.UTC(2030, 5, 12, 14);
const simulate = (options = {}) => [...simulateNotifications({ now, offsetAt: () => -420, ...options })];
const lives = simulate();

test('a seed fixes the history', () => {
  expect(simulate({ days: 3 })).toEqual(simulate({ days: 3 }));
  expect(simulate({ days: 3, seed: 2 })).not.toEqual(simulate({ days: 3 }));
});

test('every row is marked, finished and in the past, and none can teach or count on the badge', () => {
  const ids = lives.map(({ id }) => id);
  expect(ids).toEqual([...new Set(ids)].sort());
  const harmless = (life) =>
    life.simulated &&
    life.open === 0 &&
    life.site.endsWith('.example') &&
    life.seenAt < now &&
    !lessonOf(life) &&
    !isHiddenUnseen(life);
  expect(lives.filter((life) => !harmless(life))).toEqual([]);
  expect(new Set(lives.map(({ route }) => route))).toEqual(new Set(ROUTES));
});

test('the real models follow the change of project', () => {
  const routes = lives
    .filter(
      ({ text, reason }) => text.title === '#search-launch' && ['glance', 'likely-wanted'].includes(reason),
    )
    .map(({ route }) => route);
  const before = routes.slice(20, 80);
  expect(before.filter((route) => route === 'watch').length / before.length).toBeGreaterThan(0.75);
  expect(routes.slice(-20).filter((route) => route === 'desktop').length).toBeGreaterThan(15);
});
