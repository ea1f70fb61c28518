import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EXTENSION_DIR } from '../paths.ts';

const FIRST_STEPS =
  'Open chrome://extensions, switch on Developer mode, press "Load unpacked" and choose this folder:';
const UPDATE_STEPS = `Updated. Open chrome://extensions and press Cufflink's reload button. Your history, rules and
pairings stay, as long as you do not press "Remove".`;

function holdsCufflink(folder: string): boolean {
  const manifest = join(folder, 'manifest.json');
  return existsSync(manifest) && /"name":\s*"Cufflink"/.test(readFileSync(manifest, 'utf8'));
}

/** Chrome reads an unpacked extension where it lies, so it needs a home that outlasts builds and upgrades of Node. */
export function copyExtension(path: string): void {
  const folder = resolve(path);
  const isUpdate = holdsCufflink(folder);
  if (!isUpdate && existsSync(folder) && readdirSync(folder).length > 0) {
    throw new Error(`${folder} holds other files. Choose a new or empty folder.`);
  }
  // Nothing is deleted: until it is reloaded, the running version may still ask for its own files.
  if (folder !== EXTENSION_DIR) cpSync(EXTENSION_DIR, folder, { recursive: true });
  console.error(isUpdate ? UPDATE_STEPS : FIRST_STEPS);
  console.log(folder);
}
