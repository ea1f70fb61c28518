import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { toBackup } from '../../shared/learning/backup.ts';
import { openChat } from '../support/chat.ts';
import { simulatedLog, trainingRows } from '../support/learning/simulated-log.ts';
import { startWorld, type World } from '../support/world.ts';

const RUNS = { seed: 8, numRuns: Number(process.env.FUZZ_RUNS ?? 120) };
const CAUSE =
  /^(This file is|This backup has|The settings? .* (is|are) |The model in this backup is not valid)/s;

let world: World;
let good: string;
/** A backup that differs from what is stored in both its settings and its model, so that half a restore shows. */
let other: { settings: object; model: object };

const call = (method: string, ...args: unknown[]) => world.extension.call('background', method, ...args);
const modelOf = (seed: number) =>
  toBackup({ salt: `${seed}`.repeat(16), rows: trainingRows(simulatedLog({ days: 1, perDay: 4, seed })) });

beforeAll(async () => {
  const rules = [
    {
      id: 'night',
      keyword: 'pager',
      schedule: [{ days: [1], from: '22:00', to: '07:00' }],
      route: 'both' as const,
    },
  ];
  world = await startWorld({ settings: { rules, sites: { 'https://chat.example': { hideContent: true } } } });
  const empty = JSON.parse(await call('backUp'));
  other = { ...empty, settings: { ...empty.settings, glanceBudget: 1 }, model: modelOf(2) };
  await call('restore', JSON.stringify({ ...empty, model: modelOf(1) }));
  good = await call('backUp');
});
afterAll(() => world.close());

/** Returns the refusal, having checked that it names a cause and changed nothing. */
async function offer(text: string): Promise<string | null> {
  const refusal = await call('restore', text).then(
    () => null,
    (error: Error) => error.message,
  );
  const stored = await call('backUp');
  if (refusal === null) {
    // What was taken must be something that can be backed up and restored in its turn.
    await call('restore', stored);
    await call('restore', good);
  } else {
    expect(refusal.length).toBeLessThan(400);
    expect(refusal).toMatch(CAUSE);
    expect(stored).toBe(good);
  }
  return refusal;
}

function pathsIn(value: unknown): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);
}

/** The other backup with `json` at `path`. It is text, since some of it no serialiser would write. */
function otherWith(path: string[], json: string | undefined): string {
  const copy = structuredClone(other);
  path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = json && '<here>';
  return JSON.stringify(copy).replace('"<here>"', () => json);
}

test('a backup with any one value changed is restored whole, or refused with its cause', async () => {
  const awkward = [
    '1e999',
    '-1',
    '0.5',
    '"__proto__"',
    '"constructor"',
    '{"__proto__":{"off":1}}',
    '"\\ud800"',
    '[]',
    undefined,
  ];
  const paths = pathsIn(other);
  const path = fc.oneof(
    ...[2, 9].map((depth) => fc.constantFrom(...paths.filter(({ length }) => length <= depth))),
  );
  const refusals: (string | null)[] = [];
  await fc.assert(
    fc.asyncProperty(
      path,
      fc.oneof(fc.json({ maxDepth: 2 }), fc.constantFrom(...awkward)),
      async (at, json) => {
        refusals.push(await offer(otherWith(at, json)));
      },
    ),
    RUNS,
  );
  expect(refusals).toContain(null);
  expect(new Set(refusals).size).toBeGreaterThan(20);
});

test('so is one whose text was cut or garbled', async () => {
  const text = JSON.stringify(other);
  const damage = [
    fc.nat(text.length),
    fc.oneof(fc.nat(3), fc.nat(text.length)),
    fc.string({ unit: 'binary', maxLength: 3 }),
  ] as const;
  await fc.assert(
    fc.asyncProperty(...damage, async (at, cut, junk) => {
      await offer(text.slice(0, at) + junk + text.slice(at + cut));
    }),
    RUNS,
  );
});

const listOf = (item: string, count: number) => `[${`${item},`.repeat(count)}${item}]`;

test.each([
  ['millions of bad rules', 'settings.rules', () => listOf('0', 3e6), /rules|settings/],
  ['a million well-formed senders', 'settings.keptSenders', () => listOf('"abc"', 1e6), /larger than/],
  ['more rows than a model keeps', 'model.rows', () => listOf('[]', 200_000), /at most 150000/],
  ['a megabyte where a setting belongs', 'settings.threshold', () => `"${'x'.repeat(1e6)}"`, /threshold/],
  ['a megabyte where a label belongs', 'model.rows.0.1', () => `"${'x'.repeat(1e6)}"`, /rows\.0\.label/],
  ['lists nested 100,000 deep', 'settings.rules', () => '['.repeat(1e5) + ']'.repeat(1e5), /rules/],
])('a backup with %s is refused', async (_, path, json, cause) => {
  expect(await offer(otherWith(path.split('.'), json()))).toMatch(cause);
});

test('after all that, notifications are still scored', async () => {
  const { score } = await (await openChat(world)).notify('Team', 'still here');
  expect(score.pDesktop).toBeGreaterThan(0);
});
