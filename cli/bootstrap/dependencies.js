import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { doOnce } from './lock.js';
import { run, TO_STDERR } from './run.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

// No dependency needs its install script. The last four undo what a surrounding npm command,
// such as a global install or a dry run, passes down through the environment.
const INSTALL = ['install', '--no-save', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
const OVERRIDES = ['--no-global', '--no-dry-run', '--include=dev', '--include=optional'];

/**
 * Brings `node_modules` into line with the lock file, changing only what differs.
 * @returns {Promise<void>}
 */
export function installDependencies() {
  const stamp = join(ROOT, 'node_modules/.cufflink-installed');
  const hash = createHash('sha256').update(readFileSync(join(ROOT, 'package-lock.json')));
  const wanted = `${process.platform} ${process.arch} ${hash.digest('hex')}`;
  return doOnce(
    join(ROOT, 'dist/stamps/dependencies.lock'),
    () => existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted,
    async () => {
      console.error('Installing the npm dependencies…');
      const args = [...INSTALL, ...OVERRIDES, `--prefix=${ROOT}`];
      const options = { cwd: ROOT, stdio: TO_STDERR };
      // The npm that started this script knows the user's registry, and conda-forge's may not.
      const npm = process.env.npm_execpath;
      const failed = npm?.endsWith('npm-cli.js')
        ? await run(process.execPath, [npm, ...args], options)
        : await run('npm', args, options);
      if (failed) throw new Error('npm could not install the dependencies.');
      writeFileSync(stamp, wanted);
    },
  );
}
