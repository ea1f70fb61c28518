import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The file itself, or every file under the folder, in a fixed order. */
export function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}
