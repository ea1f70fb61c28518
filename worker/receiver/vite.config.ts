import { createHash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, defineConfig, type Plugin } from 'vite';

const root = import.meta.dirname;

/** Builds the service worker after the page, as one classic script that lists the page's files. */
function serviceWorker(): Plugin {
  return {
    name: 'service-worker',
    async writeBundle({ dir: outDir = '' }) {
      const files = globSync(['*.{html,png,webmanifest}', 'assets/*'], { cwd: outDir }).sort();
      const digest = createHash('sha256');
      for (const file of files) digest.update(readFileSync(join(outDir, file)));
      const paths = files.map((file) => `/${file.replaceAll('\\', '/').replace('index.html', '')}`);
      await build({
        root,
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        define: { SHELL: JSON.stringify({ version: digest.digest('hex').slice(0, 16), paths }) },
        build: {
          outDir,
          emptyOutDir: false,
          target: BROWSERS,
          lib: {
            entry: 'service-worker/main.ts',
            formats: ['iife'],
            name: 'receiver',
            fileName: () => 'sw.js',
          },
        },
      });
    },
  };
}

/** Web Push came to the iPhone with iOS 16.4. */
const BROWSERS = ['safari16.4', 'chrome111', 'firefox125'];

export default defineConfig({
  root,
  plugins: [serviceWorker()],
  build: {
    outDir: '../../dist/receiver',
    emptyOutDir: true,
    target: BROWSERS,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    modulePreload: false,
  },
});
