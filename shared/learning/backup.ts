import * as v from 'valibot';
import type { TrainingRow } from './example.ts';

/** Training rows kept: over two years at 200 labels a day. The oldest make room. */
export const MAX_ROWS = 150_000;

const between = (min: number, max: number) => v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const key = v.pipe(v.string(), v.maxLength(300));
const priority = v.picklist([-1, 0, 1, 2]);
const seconds = v.nullable(between(0, Number.MAX_SAFE_INTEGER));

const rowSchema = v.object({
  id: key,
  label: v.picklist(['desktop', 'watch']),
  corrected: v.boolean(),
  example: v.object({
    at: between(0, Date.UTC(9999, 0)),
    utcOffset: between(-1440, 1440),
    site: key,
    sender: key,
    title: key,
    priority,
    recentUse: v.boolean(),
    proximity: v.boolean(),
    activity: v.picklist(['still', 'pointing', 'typing', 'media', 'call']),
    interactive: v.boolean(),
    seenAtOnce: v.boolean(),
    visible: v.boolean(),
    nextRank: v.nullable(between(1, Number.MAX_SAFE_INTEGER)),
    sinceAny: seconds,
    sinceSite: seconds,
    sinceTitle: seconds,
    lastPriority: priority,
  }),
});

const backupSchema = v.object({
  version: v.literal(1, 'it was made by another version of Cufflink'),
  salt: v.pipe(v.string(), v.minLength(16), v.maxLength(64)),
  rows: v.pipe(
    v.custom<unknown[]>(
      (rows) => Array.isArray(rows) && rows.length <= MAX_ROWS,
      `expected at most ${MAX_ROWS} rows`,
    ),
    v.array(rowSchema),
    v.check((rows) => new Set(rows.map(({ id }) => id)).size === rows.length, 'two rows share an id'),
  ),
});

/** The rows and not the weights, so that undo and "forget this site" still work after a restore. */
export interface ModelBackup {
  version: 1;
  salt: string;
  rows: TrainingRow[];
}

export function parseBackup(input: unknown): ModelBackup {
  const result = v.safeParse(backupSchema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  throw new Error(`The model in this backup is not valid${path ? ` at "${path}"` : ''}: ${issue.message}`);
}
