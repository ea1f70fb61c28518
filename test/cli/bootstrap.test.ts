import { chmodSync, cpSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { doOnce } from '../../cli/bootstrap/lock.js';
import { isNewEnough } from '../../cli/bootstrap/node.js';
import { ROOT } from '../../cli/paths.ts';
import { launch, scratchDir } from '../support/command.ts';

/** A checkout of only the bootstrap, whose PATH has only the programs that a test writes. */
function bareCheckout() {
  const root = scratchDir();
  const write = (path: string, text: string) => writeFileSync(join(root, path), text);
  for (const path of ['cli/bootstrap.js', 'cli/bootstrap'])
    cpSync(join(ROOT, path), join(root, path), { recursive: true });
  mkdirSync(join(root, 'bin'));
  write('package.json', '{"type": "module"}');
  write('package-lock.json', '{}');
  write('cli/tasks.ts', 'console.log(JSON.stringify(process.argv.slice(2))); process.exitCode = 7;');
  write('old-node.cjs', `Object.defineProperty(process.versions, 'node', { value: '20.20.2' });`);

  function program(name: string, script: string) {
    write(`bin/${name}`, `#!/bin/sh\nPATH=/usr/bin:/bin\necho "${name} $1" >> '${root}/calls'\n${script}`);
    chmodSync(join(root, 'bin', name), 0o755);
  }
  program('npm', 'echo noise; mkdir -p node_modules');

  const env = { PATH: join(root, 'bin'), XDG_CACHE_HOME: root, MAMBA_EXE: '' };
  const run = (...nodeFlags: string[]) =>
    launch(process.execPath, [...nodeFlags, 'cli/bootstrap.js', 'replay', 'a b.csv'], { cwd: root, env })
      .ended;
  return {
    write,
    program,
    run,
    runOnOldNode: () => run('--require', './old-node.cjs'),
    count: (call: string) => readFileSync(join(root, 'calls'), 'utf8').split(call).length - 1,
  };
}

const RAN = { code: 7, stdout: '["replay","a b.csv"]\n' };

test('accepts Node 22.19 and later, except 23', () => {
  const versions = ['18.20.0', '20.20.2', '22.9.0', '22.18.1', '22.19.0', '23.11.0', '24.0.0', '100.0.0'];
  expect(versions.filter(isNewEnough)).toEqual(['22.19.0', '24.0.0', '100.0.0']);
});

test('installs once for commands started together, and again only when the lock file changes', async () => {
  const { run, write, count } = bareCheckout();
  const together = await Promise.all([run(), run()]);
  expect(together).toMatchObject([RAN, RAN]);
  expect(together.map(({ stderr }) => stderr).join('')).toBe('Installing the npm dependencies…\nnoise\n');
  expect(await run()).toEqual({ ...RAN, stderr: '' });

  write('package-lock.json', '{"version": 2}');
  await run();
  expect(count('npm install')).toBe(2);
});

test('a failed install is reported, and tried again the next time', async () => {
  const { run, program } = bareCheckout();
  program('npm', 'mkdir -p node_modules; exit 1');
  expect(await run()).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('could not install'),
  });
  program('npm', '');
  expect(await run()).toMatchObject({ ...RAN, stderr: expect.stringContaining('Installing') });
});

test('on an old Node without micromamba, one line says what to install', async () => {
  expect(await bareCheckout().runOnOldNode()).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^cufflink: Node 20\.20\.2 .*Install Node 24.*\n$/),
  });
});

test('on an old Node, micromamba installs a new one once, and a half-made one is never used', async () => {
  const { runOnOldNode, program, count } = bareCheckout();
  const makeNode = `[ "$1" = create ] || exit 0; echo noise; mkdir -p "$4/bin"; ln -s '${process.execPath}' "$4/bin/node"`;
  program('micromamba', `${makeNode}; exit 1`);
  expect(await runOnOldNode()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('micromamba failed'),
  });

  program('micromamba', makeNode);
  expect(await runOnOldNode()).toMatchObject({
    ...RAN,
    stderr: expect.stringContaining('Installing Node 24'),
  });
  expect(await runOnOldNode()).toEqual({ ...RAN, stderr: '' });
  expect(count('micromamba create')).toBe(2);
});

test('a lock left by a killed command is taken over', async () => {
  const lock = join(scratchDir(), 'lock');
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  let runs = 0;
  const work = () => setImmediate().then(() => void runs++);
  await Promise.all([1, 2, 3].map(() => doOnce(lock, () => runs > 0, work)));
  expect(runs).toBe(1);
});
