import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createZip } from '@aklinker1/zero-zip';
import { EXTENSION_DIR } from '../paths.ts';
import { filesIn } from './files.ts';

/** Packs the built extension for the Chrome Web Store, and returns the archive's path. */
export async function zipExtension(): Promise<string> {
  const manifestFile = join(EXTENSION_DIR, 'manifest.json');
  // The store gives each extension its own key, and refuses a manifest that brings one.
  const { key: _key, ...manifest } = JSON.parse(readFileSync(manifestFile, 'utf8'));

  const zip = createZip({ level: 9 });
  for (const file of filesIn(EXTENSION_DIR)) {
    const content = file === manifestFile ? JSON.stringify(manifest) : readFileSync(file);
    zip.addFile(relative(EXTENSION_DIR, file).replaceAll('\\', '/'), content);
  }
  const path = join(EXTENSION_DIR, `../cufflink-${manifest.version}-chrome.zip`);
  writeFileSync(path, await zip.toBuffer());
  return path;
}
