import { quote } from './timestamps.ts';

export const ABSENT = /^(|-|#?n\/?a|nan|null|none)$/i;

export function invalid<Column extends string>(
  cell: (column: Column) => string,
  column: Column,
  expected: string,
): Error {
  return new Error(`"${column}" is ${quote(cell(column))}, but must be ${expected}`);
}

export function flag<Column extends string>(cell: (column: Column) => string, column: Column): boolean {
  const text = cell(column);
  if (/^(\+?1([.,]0+)?(e\+0+)?|true|yes|[ty])$/i.test(text)) return true;
  if (/^(0([.,]0+)?(e\+0+)?|false|no|[fn])$/i.test(text) || ABSENT.test(text)) return false;
  throw invalid(cell, column, '1 or 0');
}
