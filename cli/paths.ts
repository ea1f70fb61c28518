import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export function packageDir(name: string): string {
  return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
}

/** The checkout, or the installed package. The package's reference to itself finds it from a bundle too. */
export const ROOT: string = packageDir('cufflink');

export const EXTENSION_DIR: string = join(ROOT, '.output/chrome-mv3');
export const RECEIVER_DIR: string = join(ROOT, 'dist/receiver');
export const RELAY_DIR: string = join(ROOT, 'dist/relay');
export const CLI_DIR: string = join(ROOT, 'dist/cli');

/** The bundled relay's Wrangler configuration, derived from `worker/wrangler.jsonc`. */
export const RELAY_CONFIG: string = join(RELAY_DIR, 'wrangler.json');
