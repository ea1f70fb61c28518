import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RECEIVER_DIR, RELAY_CONFIG, RELAY_DIR } from '../paths.ts';
import { QUIET_WRANGLER, WRANGLER } from '../wrangler.ts';

/** One Worker in the user's account, reached through Wrangler, which also signs the user in. */
export interface RemoteWorker {
  dryRun(): void;
  /** Returns the origin. Secrets and Durable Objects outlast a new version. */
  publish(): string;
  hasSecret(name: string): boolean;
  putSecret(name: string, value: string): void;
}

/** Wrangler runs in `workDir`, because it writes beside its configuration and reads any `.env` it finds. */
export function remoteWorker(name: string, workDir: string): RemoteWorker {
  const built = JSON.parse(readFileSync(RELAY_CONFIG, 'utf8'));
  const paths = { main: join(RELAY_DIR, built.main), assets: { ...built.assets, directory: RECEIVER_DIR } };
  writeFileSync(
    join(workDir, 'wrangler.json'),
    JSON.stringify({ ...built, ...paths, name, workers_dev: true, preview_urls: false }),
  );
  const results = join(workDir, 'results.ndjson');

  /** Unless `stdout` says otherwise, Wrangler talks to the user on standard error. */
  function wrangler(args: string[], stdout: 'pipe' | 2 = 2, input?: string): string {
    const result = spawnSync(process.execPath, [WRANGLER, ...args], {
      cwd: workDir,
      env: {
        ...process.env,
        ...QUIET_WRANGLER,
        WRANGLER_OUTPUT_FILE_PATH: results,
        WRANGLER_CACHE_DIR: join(workDir, 'cache'),
      },
      stdio: [input ? 'pipe' : 'inherit', stdout, 'inherit'],
      encoding: 'utf8',
      input,
    });
    if (result.status !== 0) throw new Error(`"wrangler ${args.join(' ')}" failed. Its message is above.`);
    return result.stdout;
  }

  return {
    dryRun: () => wrangler(['deploy', '--dry-run']),
    publish() {
      wrangler(['deploy']);
      const entries = readFileSync(results, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      const targets: string[] = entries.findLast(({ type }) => type === 'deploy')?.targets ?? [];
      const origin = targets.find((target) => target.startsWith('https://'));
      if (!origin) throw new Error('Wrangler published nothing, or the Worker has no workers.dev address.');
      return origin;
    },
    hasSecret(secret) {
      const secrets: { name: string }[] = JSON.parse(wrangler(['secret', 'list', '--format=json'], 'pipe'));
      return secrets.some((each) => each.name === secret);
    },
    putSecret: (secret, value) => wrangler(['secret', 'put', secret], 2, value),
  };
}
