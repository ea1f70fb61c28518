#!/usr/bin/env node
// The `cufflink` command and every npm script start here. It is plain JavaScript with no
// dependencies, because it runs before anything is installed and on a Node too old for the rest.

import { existsSync } from 'node:fs';
import { installDependencies } from './bootstrap/dependencies.js';
import { installNode, isNewEnough, rerunWith } from './bootstrap/node.js';
import { stopWithParent } from './bootstrap/run.js';

if (process.env.npm_package_name === 'cufflink') stopWithParent();

try {
  if (!isNewEnough(process.versions.node)) {
    process.exitCode = await rerunWith(await installNode());
  } else if (existsSync(new URL('tasks.ts', import.meta.url))) {
    await installDependencies();
    await import('./tasks.ts');
  } else {
    // An installed package has no sources, only what `prepare` bundled.
    await import(new URL('../dist/cli/main.js', import.meta.url).href);
  }
} catch (error) {
  console.error(`cufflink: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
