import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPointerTracker } from '../../../shared/sensing/pointer.ts';

function follow(points) {
  const track = createPointerTracker();
  return points.map(([x, y], index) => track(x, y, 1000 + index * 100));
}

test('a steady movement in any direction is predicted, and its speed found', async () => {
  const pixelsPerSample = fc.integer({ min: -200, max: 200 });
  await fc.assert(
    fc.property(pixelsPerSample, pixelsPerSample, (dx, dy) => {
      const last = follow(Array.from({ length: 15 }, (_, index) => [500 + dx * index, 300 + dy * index])).at(
        -1,
      );
      expect(Math.abs(last.speed - Math.hypot(dx, dy) * 10)).toBeLessThan(10);
      expect(last.error).toBeLessThan(1);
    }),
    { seed: 1 },
  );
});

test('on a curve the prediction is much closer than the last position', () => {
  const points = Array.from({ length: 40 }, (_, index) =>
    [Math.cos, Math.sin].map((wave) => Math.round(300 * wave(index / 6))),
  );
  const stepLength = 300 / 6;
  expect(
    Math.max(
      ...follow(points)
        .slice(5)
        .map(({ error }) => error),
    ),
  ).toBeLessThan(stepLength / 3);
});

test('a rest ends the stroke, so a jump across the screen is not a speed', () => {
  const track = createPointerTracker();
  track(0, 0, 1000);
  expect(track(10, 0, 1100)).not.toBeNull();
  expect(track(1900, 0, 5000)).toBeNull();
});

test('any path at any pace gives finite figures', async () => {
  const move = fc.tuple(fc.integer({ min: -1e5, max: 1e5 }), fc.integer({ min: -100, max: 600 }));
  await fc.assert(
    fc.property(fc.array(move, { maxLength: 200, size: 'max' }), (moves) => {
      const track = createPointerTracker();
      let at = 0;
      return moves.every(([x, elapsed]) => {
        at += elapsed;
        return Object.values(track(x, -x, at) ?? {}).every(Number.isFinite);
      });
    }),
    { seed: 2 },
  );
});
