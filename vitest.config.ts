import { availableParallelism } from 'node:os';
import { cloudflareTest } from '@cloudflare/vitest-plugin';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { EVERYTHING, type TargetName } from './cli/build/targets.ts';
import { QUIET_WRANGLER } from './cli/wrangler.ts';

Object.assign(process.env, QUIET_WRANGLER);

type TestOptions = TestProjectInlineConfiguration['test'];

/** The tests in `test/<name>`, after rebuilding `targets`. Time limits only catch hangs, so they are generous. */
function folder(name: string, targets: TargetName[], timeoutMs = 60_000): TestOptions {
  return {
    name,
    include: [`test/${name}/**/*.test.ts`],
    globalSetup: [
      'test/support/build-setup.ts',
      ...(targets.includes('extension') ? ['test/support/browser-setup.ts'] : []),
    ],
    provide: { targets },
    testTimeout: timeoutMs,
    hookTimeout: 2 * timeoutMs,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  };
}

export default defineConfig({
  test: {
    // Browser tests mostly wait, but each needs about a core while it does not.
    maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
    projects: [
      { test: folder('shared', []) },
      { test: folder('extension', []) },
      { test: folder('cli', ['cli']) },
      {
        test: folder('worker', ['receiver']),
        plugins: [
          cloudflareTest({
            wrangler: { configPath: 'worker/wrangler.jsonc' },
            remoteBindings: false,
            miniflare: {
              bindings: { ACCESS_KEY: 'test-access-key' },
              outboundService: () => new Response('Tests send nothing to the network.', { status: 502 }),
            },
          }),
        ],
      },
      { test: folder('e2e', EVERYTHING) },
      { test: { ...folder('system', EVERYTHING, 300_000), fileParallelism: false } },
    ],
  },
});
