import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { zipSync } from 'fflate';
import { EXTENSION_DIR } from '../paths.ts';
import { filesIn } from './files.ts';

/** Packs the built extension for the Chrome Web Store, and returns the archive's path. */
export function zipExtension(): string {
  const files = Object.fromEntries(
    filesIn(EXTENSION_DIR).map((file) => [relative(EXTENSION_DIR, file).replaceAll('\\', '/'), readFileSync(file)]),
  );
  // The store gives each extension its own key, and refuses a manifest that brings one.
  const { key: _key, ...manifest } = JSON.parse(String(files['manifest.json']));
  files['manifest.json'] = Buffer.from(JSON.stringify(manifest));

  const path = join(EXTENSION_DIR, `../cufflink-${manifest.version}-chrome.zip`);
  // With a fixed date, the same sources give the same archive.
  writeFileSync(path, zipSync(files, { level: 9, mtime: new Date(2020, 0, 1) }));
  return path;
}
