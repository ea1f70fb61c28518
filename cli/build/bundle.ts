import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { CLI_DIR, RECEIVER_DIR, RELAY_CONFIG, RELAY_DIR, ROOT } from '../paths.ts';
import { QUIET_WRANGLER, WRANGLER } from '../wrangler.ts';
import type { TargetName } from './targets.ts';

async function bundleExtension(): Promise<void> {
  const { build } = await import('wxt');
  await build();
}

async function bundleReceiver(): Promise<void> {
  const { createBuilder } = await import('vite');
  const builder = await createBuilder({ configFile: join(ROOT, 'worker/receiver/vite.config.ts') }, null);
  await builder.buildApp();
}

/** Leaves the script and a configuration that deploys it as it is, so that what is tested is what ships. */
async function bundleRelay(): Promise<void> {
  const config = join(ROOT, 'worker/wrangler.jsonc');
  rmSync(RELAY_DIR, { recursive: true, force: true });
  // Wrangler insists on an assets folder, and the receiver may be rebuilding its own.
  const noAssets = join(RELAY_DIR, 'assets');
  mkdirSync(noAssets, { recursive: true });
  execFileSync(
    process.execPath,
    [WRANGLER, 'deploy', '--dry-run', '--config', config, '--outdir', RELAY_DIR, '--assets', noAssets],
    { stdio: 'inherit', env: { ...process.env, ...QUIET_WRANGLER } },
  );
  rmSync(noAssets, { recursive: true });

  const { experimental_readRawConfig } = await import('wrangler');
  const { $schema: _schema, ...source } = experimental_readRawConfig({ config }).rawConfig;
  const assets = { ...source.assets, directory: relative(RELAY_DIR, RECEIVER_DIR) };
  const bundled = { ...source, main: 'index.js', no_bundle: true, find_additional_modules: false, assets };
  writeFileSync(RELAY_CONFIG, JSON.stringify(bundled, null, 2));
}

async function bundleCli(): Promise<void> {
  const { build } = await import('vite');
  const { default: manifest } = await import('../../package.json', { with: { type: 'json' } });
  await build({
    configFile: false,
    ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
    build: { ssr: 'cli/main.ts', outDir: CLI_DIR, target: 'node22' },
  });
}

const BUNDLERS: Record<TargetName, () => Promise<void>> = {
  extension: bundleExtension,
  receiver: bundleReceiver,
  relay: bundleRelay,
  cli: bundleCli,
};

await BUNDLERS[process.argv[2] as TargetName]();
