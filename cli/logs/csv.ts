import { readFile, stat } from 'node:fs/promises';
import Papa from 'papaparse';
import { unescapeCell } from '../../shared/learning/log-format.ts';
import { type DateOrder, dateOrderOf, hasYearLast, parseTimestamp, type Timestamp } from './timestamps.ts';

const MAX_MEGABYTES = 200;
/** Short rows fill the memory long before they fill the file. */
const MAX_ROWS = 3_000_000;
const DELIMITERS = [',', ';', '\t', '|'];
/** Titles and notes may stand above the header. */
const HEADER_WITHIN = { rows: 50, characters: 65_536 };

export interface LogFormat<Column extends string, Row> {
  /** Besides `time`, which every log has. Their cells may not be empty. */
  required: readonly Column[];
  optional?: readonly Column[];
  /** `cell` gives trimmed text, and '' for an absent column. What this throws is reported with the line number. */
  parse(cell: (column: Column) => string, time: Timestamp): Row;
}

interface Line {
  number: number;
  cells: string[];
  fault?: string;
}

/**
 * Reads a CSV log as people and spreadsheets save it, in the file's order.
 *
 * @example readLog(path, { required: ['app'], parse: (cell, time) => ({ ...time, app: cell('app') }) })
 */
export async function readLog<Column extends string, Row>(
  path: string,
  format: LogFormat<Column, Row>,
): Promise<Row[]> {
  try {
    return parseLog(await readText(path), format);
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}.`, { cause: error });
  }
}

async function readText(path: string): Promise<string> {
  const file = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new Error('there is no such file') : error;
  });
  if (file.isDirectory()) throw new Error('this is a folder. Name the CSV files in it');
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`a log may be at most ${MAX_MEGABYTES} MB`);
  const bytes = await readFile(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('this is not UTF-8 text. Save it as "CSV UTF-8"');
  }
}

export function parseLog<Column extends string, Row>(source: string, format: LogFormat<Column, Row>): Row[] {
  const text = source.replace(/\r+\n?/g, '\n');
  const required = ['time', ...format.required];
  const { delimiter, header } = findHeader(text, required);
  const names = header.cells.map(columnName);
  const repeated = [...required, ...(format.optional ?? [])].find(
    (name) => names.indexOf(name) !== names.lastIndexOf(name),
  );
  if (repeated) throw new Error(`line ${header.number}: two columns are named "${repeated}"`);

  const columns = new Map(names.map((name, index) => [name, index]));
  const cellOf = ({ cells }: Line, column: string): string => {
    const index = columns.get(column);
    return index === undefined ? '' : (cells[index]?.trim() ?? '');
  };
  // Logs that were joined end to end repeat the header.
  const isHeader = (line: Line): boolean =>
    /^time$/i.test(cellOf(line, 'time')) && required.every((name) => columnName(cellOf(line, name)) === name);
  const mapRows = <Result>(convert: (line: Line) => Result): Result[] => {
    const results: Result[] = [];
    forEachLine(text, delimiter, (line) => {
      if (line.number > header.number && !isHeader(line)) results.push(convert(line));
      if (results.length > MAX_ROWS)
        throw new Error(`a log may have at most ${MAX_ROWS.toLocaleString('en')} rows`);
    });
    return results;
  };

  // Only dates such as 01/02/2024 need a pass over the whole column.
  let dates: { order?: DateOrder } | undefined;
  const rows = mapRows((line) => {
    const written = cellOf(line, 'time');
    if (!dates && hasYearLast(written))
      dates = { order: dateOrderOf(mapRows((each) => cellOf(each, 'time'))) };
    try {
      if (line.fault) throw new Error(line.fault);
      if (line.cells.findLastIndex(isFilled) >= names.length) {
        throw new Error(
          `${line.cells.length} cells under a header of ${names.length}. Quote text that holds the separator`,
        );
      }
      const time = parseTimestamp(written, dates?.order);
      const empty = required.find((name) => cellOf(line, name) === '');
      if (empty) throw new Error(`"${empty}" is empty`);
      return format.parse((column) => unescapeCell(cellOf(line, column)), time);
    } catch (error) {
      throw new Error(`line ${line.number}: ${(error as Error).message}`);
    }
  });
  if (rows.length === 0) throw new Error('there are no rows under the header');
  return rows;
}

function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

function columnName(cell: string): string {
  return cell
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

function findHeader(text: string, required: string[]): { delimiter: string; header: Line } {
  let missing = required;
  for (const delimiter of DELIMITERS) {
    const lines: Line[] = [];
    forEachLine(text.slice(0, HEADER_WITHIN.characters), delimiter, (line) => lines.push(line));
    for (const header of lines.slice(0, HEADER_WITHIN.rows)) {
      const names = header.cells.map(columnName);
      const absent = required.filter((name) => !names.includes(name));
      if (absent.length === 0) return { delimiter, header };
      if (absent.length < missing.length) missing = absent;
    }
  }
  if (text.trim() === '') throw new Error('the file is empty');
  const list = (names: string[]): string =>
    new Intl.ListFormat('en-GB').format(names.map((name) => `"${name}"`));
  throw new Error(
    missing === required
      ? `no header row names the columns ${list(required)}`
      : `the header lacks ${list(missing)}`,
  );
}

/** Visits the rows that hold anything, each with the line of the file it starts on. */
function forEachLine(text: string, delimiter: string, visit: (line: Line) => void): void {
  let number = 1;
  let nextBreak = text.indexOf('\n');
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors, meta }) {
      const fault = errors.length > 0 ? 'a quoted cell is not closed properly' : undefined;
      if (cells.some(isFilled)) visit({ number, cells, fault });
      for (; nextBreak >= 0 && nextBreak < meta.cursor; nextBreak = text.indexOf('\n', nextBreak + 1))
        number++;
    },
  });
}
