export const CURSORS = ['arrow', 'hand', 'text', 'wait', 'progress', 'other'] as const;
export type Cursor = (typeof CURSORS)[number];

/** Time spent typing, moving the pointer, and waiting for a load or under a busy cursor. */
const DURATIONS = ['typingMs', 'pointingMs', 'waitingMs'] as const;
/** Divide the sums by `samples` for the pointer's mean speed and prediction error. */
const COUNTS = ['samples', 'speedSum', 'errorSum', ...CURSORS] as const;

/** All that a page tells of the user's input. Each cursor counts the pointer samples taken under it. */
export type Tally = Partial<Record<(typeof DURATIONS | typeof COUNTS)[number], number>>;

/** Sums the known fields, as whole numbers. No duration comes out longer than `withinMs`. */
export function addTally(total: Tally, more: Tally, withinMs: number): Tally {
  const sum: Tally = {};
  const add = (field: keyof Tally, limit: number): void => {
    const extra = Number.isFinite(more[field]) ? Math.max(0, Math.round(more[field] ?? 0)) : 0;
    const value = Math.min((total[field] ?? 0) + extra, limit);
    if (value > 0) sum[field] = value;
  };
  for (const field of DURATIONS) add(field, withinMs);
  for (const field of COUNTS) add(field, Number.MAX_SAFE_INTEGER);
  return sum;
}

/** Names the cursor that a computed `cursor` style shows. */
export function cursorOf(style: string, editable: boolean): Cursor {
  if (style === 'auto') return editable ? 'text' : 'arrow';
  if (style === 'default') return 'arrow';
  if (style === 'pointer') return 'hand';
  return style === 'text' || style === 'wait' || style === 'progress' ? style : 'other';
}
