import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Markov, scorePredictors } from '../../../shared/usage/markov.ts';
import { guessEach, scoreGuesses } from '../../../shared/usage/next.ts';
import { Ranker } from '../../../shared/usage/ranker/ranker.ts';
import { TRAIL_LENGTH } from '../../../shared/usage/ranker/trail.ts';
import { finish } from '../../../shared/usage/work.ts';
import { simulatedStays, spell, visitsOf } from '../../support/usage.ts';

const flagged = (letters) =>
  spell(letters).map((visit) => ({ ...visit, app: visit.app.toLowerCase(), immersive: visit.app < 'a' }));
const logs = fc.array(
  fc.record({
    app: fc.constantFrom(...'abcdefghij', 'away', '__proto__'),
    at: fc.integer({ min: 0, max: 2e9 }),
    utcOffset: fc.constantFrom(-480, 0, 345),
  }),
  { minLength: 1, maxLength: 60, size: 'max' },
);

describe('the HMM', () => {
  test('estimates its transition and emission matrices by counting', () => {
    const markov = new Markov();
    for (const visit of flagged('aBaBabac')) markov.observe(visit);
    expect([...'abc'].map((to) => markov.transition('a', to))).toEqual([0, 3 / 4, 1 / 4]);
    expect([...'abcz'].map((app) => markov.emission(app))).toEqual([0, 2 / 3, 0, 0]);
    expect(markov.transition('c', 'a')).toBe(0);
    expect(markov.guesses('a')).toEqual(['b', 'c']);
  });

  test('scores the three predictors', () => {
    // z was never seen; the chain runs b a b a b; and b is expected to be immersive.
    expect(scorePredictors(flagged('aBaBaBac'), flagged('aBzbac'))).toEqual({
      predictor1: 4 / 5,
      predictor2: 3 / 5,
      predictor3: 3 / 5,
    });
    expect(scorePredictors(spell('abab'), spell('ab')).predictor3).toBeNull();
  });
});

describe.each(['markov', 'ranker'])('%s', (model) => {
  test('guesses at a row without reading it or any later one', () =>
    fc.assert(
      fc.property(logs, logs, (past, future) => {
        const other = [...past, { app: 'z', at: 5, utcOffset: 0 }];
        const guesses = finish(guessEach([...past, ...future], model));
        expect(guesses.slice(0, other.length)).toEqual(finish(guessEach(other, model)));
      }),
      { seed: 1, numRuns: 25 },
    ));

  test('guesses six different apps that it has seen, never the one in front or time away', () =>
    fc.assert(
      fc.property(logs, (visits) => {
        for (const [row, guesses] of finish(guessEach(visits, model)).entries()) {
          const seen = visits.slice(0, row).flatMap(({ app }) => (app === 'away' ? [] : app));
          const others = new Set(seen.filter((app) => app !== seen.at(-1)));
          expect(new Set(guesses).intersection(others).size).toBe(Math.min(6, others.size));
          expect(guesses).toHaveLength(Math.min(6, others.size));
        }
      }),
      { seed: 2, numRuns: 25 },
    ));
});

test('only switches in the last fifth are scored', () => {
  const visits = spell(`${'ab'.repeat(8)}bc?a`).map((v) => (v.app === '?' ? { ...v, app: 'away' } : v));
  const guesses = visits.map(() => ['a', 'c']);
  expect(scoreGuesses(visits, guesses)).toEqual({ scored: 2, top1: 0.5, top6: 1 });
});

describe('the ranker', () => {
  const visits = visitsOf(simulatedStays({ days: 10 }));
  const top1 = (log, model) => scoreGuesses(log, finish(guessEach(log, model))).top1;

  test('beats the chain on a simulated person who goes back and forth', () => {
    expect(top1(visits, 'ranker')).toBeGreaterThan(top1(visits, 'markov') + 0.15);
  });

  test('learns an order that takes two steps of memory, and follows when it changes', () => {
    expect(top1(spell('abacad'.repeat(30)), 'ranker')).toBe(1);
    expect(top1(spell('abacad'.repeat(40) + 'adacab'.repeat(25)), 'ranker')).toBe(1);
  });

  test('carries on from a stored copy exactly as it would have', () => {
    const ranker = new Ranker();
    for (const visit of visits.slice(0, 200)) ranker.observe(visit);
    const copy = new Ranker(structuredClone(ranker.state));
    for (const visit of visits.slice(200, 250)) for (const each of [ranker, copy]) each.observe(visit);
    expect(copy.ranking()).toEqual(ranker.ranking());
    const total = copy.ranking().reduce((sum, { probability }) => sum + probability, 0);
    expect(total).toBeGreaterThan(0.8);
    expect(total).toBeLessThan(1);
  });

  test('drops the names of apps that have left its trail, and keeps the rest straight', () => {
    const ranker = new Ranker();
    for (const visit of spell(`xy${'abc'.repeat(TRAIL_LENGTH / 3 + 2)}`)) ranker.observe(visit);
    expect(ranker.state.trail.names.toSorted()).toEqual(['a', 'b', 'c']);
    expect([ranker.current.app, ...ranker.guesses()]).toEqual(['c', 'a', 'b']);
  });
});
