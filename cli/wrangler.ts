import { join } from 'node:path';
import { packageDir } from './paths.ts';

export const WRANGLER: string = join(packageDir('wrangler'), 'bin/wrangler.js');

/** No telemetry, and no check for updates. */
export const QUIET_WRANGLER: NodeJS.ProcessEnv = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
};
