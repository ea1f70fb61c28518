import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Plugin } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { CLI_DIR, RECEIVER_DIR, RELAY_CONFIG, RELAY_DIR, ROOT } from '../paths.ts';
import { QUIET_WRANGLER, WRANGLER } from '../wrangler.ts';
import { writeNotices } from './notices.ts';
import { TARGETS, type TargetName } from './targets.ts';

/** The program that bundles one target, named by its argument. */

const bundledFiles: string[] = [];

const plugins: Plugin[] = [
  {
    name: 'list-bundled-files',
    renderChunk: (_code, chunk) => void bundledFiles.push(...chunk.moduleIds),
  },
];

async function bundleExtension(): Promise<void> {
  const { build } = await import('wxt');
  await build({ vite: () => ({ plugins }) });
}

async function bundleReceiver(): Promise<void> {
  const { build } = await import('vite');
  await build({ configFile: 'worker/receiver/vite.config.ts', plugins });
}

/** Leaves the script and a configuration that deploys it as it is, so that what is tested is what ships. */
async function bundleRelay(): Promise<void> {
  const config = join(ROOT, 'worker/wrangler.jsonc');
  const scratch = join(RELAY_DIR, 'scratch');
  const metafile = join(scratch, 'inputs.json');
  rmSync(RELAY_DIR, { recursive: true, force: true });
  mkdirSync(scratch, { recursive: true });
  // Wrangler insists on an assets folder, and the receiver may be rebuilding its own.
  const paths = ['--config', config, '--outdir', RELAY_DIR, '--assets', scratch, '--metafile', metafile];
  execFileSync(process.execPath, [WRANGLER, 'deploy', '--dry-run', ...paths], {
    stdio: 'inherit',
    env: { ...process.env, ...QUIET_WRANGLER },
  });
  bundledFiles.push(...Object.keys(JSON.parse(readFileSync(metafile, 'utf8')).inputs));
  // The map names folders of the machine that built it.
  for (const unwanted of ['scratch', 'README.md', 'index.js.map'])
    rmSync(join(RELAY_DIR, unwanted), { recursive: true });

  const { experimental_readRawConfig } = await import('wrangler');
  const { $schema: _schema, ...source } = experimental_readRawConfig({ config }).rawConfig;
  const assets = { ...source.assets, directory: relative(RELAY_DIR, RECEIVER_DIR) };
  const bundled = { ...source, main: 'index.js', no_bundle: true, find_additional_modules: false, assets };
  writeFileSync(RELAY_CONFIG, JSON.stringify(bundled, null, 2));
}

async function bundleCli(): Promise<void> {
  const { build } = await import('vite');
  await build({
    configFile: false,
    plugins,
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

const name = process.argv[2] as TargetName;
await BUNDLERS[name]();
writeNotices(TARGETS[name].output, bundledFiles);
