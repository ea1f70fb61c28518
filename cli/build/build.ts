import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { doOnce } from '../bootstrap/lock.js';
import { ROOT } from '../paths.ts';
import { filesIn } from './files.ts';
import { TARGETS, type TargetName } from './targets.ts';

const COMMON_SOURCES = ['package.json', 'package-lock.json', 'tsconfig.base.json', 'LICENSE', 'cli/build'];

/** By content, since switching branches changes times without changing files. */
function fingerprint(sources: string[]): string {
  const hash = createHash('sha256');
  for (const file of sources.flatMap((source) => filesIn(join(ROOT, source)))) {
    hash.update(`${relative(ROOT, file)}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/** A process of its own keeps the bundlers' logs off standard output, and a test run's NODE_ENV out of the build. */
async function bundle(name: TargetName): Promise<void> {
  await promisify(execFile)(process.execPath, [join(ROOT, 'cli/build/bundle.ts'), name], {
    cwd: ROOT,
    env: { ...process.env, NODE_ENV: 'production' },
  }).catch(({ stdout, stderr }: { stdout: string; stderr: string }) => {
    throw new Error(`The ${name} did not build.\n${stdout}${stderr}`);
  });
}

function buildIfChanged(name: TargetName): Promise<void> {
  const { sources, output } = TARGETS[name];
  const stamp = join(ROOT, 'dist/stamps', name);
  const current = fingerprint([...sources, ...COMMON_SOURCES]);
  return doOnce(
    `${stamp}.lock`,
    () => existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === current,
    async () => {
      console.error(`Building the ${name}…`);
      rmSync(stamp, { force: true });
      await bundle(name);
      writeFileSync(stamp, current);
    },
  );
}

/** Rebuilds the targets whose sources have changed. */
export async function build(names: TargetName[]): Promise<void> {
  await Promise.all(names.map(buildIfChanged));
}
