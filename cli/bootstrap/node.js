import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { CACHE_DIR } from './folders.js';
import { doOnce } from './lock.js';
import { run, TO_STDERR } from './run.js';

const ADVICE = `Node ${process.versions.node} will not do. Install Node 24 from https://nodejs.org (22.19 also works).`;

/**
 * Node 23 is left out: it is older than 22.19 in what it can do.
 * @param {string} version
 * @returns {boolean}
 */
export function isNewEnough(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major >= 24 || (major === 22 && minor >= 19);
}

/**
 * Resolves with the path of conda-forge's Node, which is installed once for Cufflink alone.
 * @returns {Promise<string>}
 */
export async function installNode() {
  const prefix = join(CACHE_DIR, 'node-24');
  const complete = join(prefix, 'complete');
  await doOnce(
    `${prefix}.lock`,
    () => existsSync(complete),
    async () => {
      const micromamba = process.env.MAMBA_EXE || 'micromamba';
      await run(micromamba, ['--version'], { stdio: 'ignore' }).catch(() => {
        throw new Error(ADVICE);
      });
      console.error(`Installing Node 24 from conda-forge into ${prefix}…`);
      rmSync(prefix, { recursive: true, force: true });
      const args = ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'nodejs=24'];
      if (await run(micromamba, args, { stdio: TO_STDERR })) throw new Error(`micromamba failed. ${ADVICE}`);
      writeFileSync(complete, '');
    },
  );
  return join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
}

/**
 * Runs this same command, and whatever it starts, with another Node.
 * @param {string} node
 * @returns {Promise<number>}
 */
export function rerunWith(node) {
  process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  return run(node, process.argv.slice(1));
}
