import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

export function findChrome(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = COMMANDS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error('Install Chrome or Chromium.');
  return found;
}
