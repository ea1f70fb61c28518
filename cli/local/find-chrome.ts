import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import {
  Browser,
  detectBrowserPlatform,
  getInstalledBrowsers,
  install,
  resolveBuildId,
} from '@puppeteer/browsers';
import { CACHE_DIR } from '../bootstrap/folders.js';
import { run, TO_STDERR } from '../bootstrap/run.js';

const { env } = process;

// Chrome first: on Ubuntu, Chromium is a snap, which cannot read the extension's hidden folder.
const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome'];

const USUAL_PLACES = [
  '/opt/google/chrome/chrome',
  '/usr/bin/chromium',
  ...['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
    ['Google Chrome', 'Chromium'].map((name) => `${folder}/${name}.app/Contents/MacOS/${name}`),
  ),
  ...[env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap((folder) =>
    folder ? join(folder, 'Google/Chrome/Application/chrome.exe') : [],
  ),
];

function onPath(command: string): string[] {
  return (env.PATH?.split(delimiter) ?? []).map((folder) => join(folder, command)).filter(existsSync);
}

async function installedChrome(): Promise<string | undefined> {
  const downloaded = (await getInstalledBrowsers({ cacheDir: CACHE_DIR })).map(
    ({ executablePath }) => executablePath,
  );
  return [...downloaded, ...COMMANDS.flatMap(onPath), ...USUAL_PLACES].find(existsSync);
}

async function installWithApt(): Promise<string | undefined> {
  if (process.getuid?.() !== 0 || onPath('apt-get').length === 0) return undefined;
  console.error('Installing Chromium with apt-get…');
  const options = { stdio: TO_STDERR, env: { ...env, DEBIAN_FRONTEND: 'noninteractive' } };
  await run('apt-get', ['update', '-qq'], options);
  await run(
    'apt-get',
    ['install', '-qq', '--no-install-recommends', 'chromium', 'fonts-dejavu-core'],
    options,
  );
  return installedChrome();
}

async function download(): Promise<string> {
  console.error(`Installing Chrome for Testing into ${CACHE_DIR}…`);
  try {
    const platform = detectBrowserPlatform();
    if (!platform) throw new Error('There is no build for this system.');
    const buildId = await resolveBuildId(Browser.CHROME, platform, 'stable');
    return (await install({ browser: Browser.CHROME, buildId, cacheDir: CACHE_DIR })).executablePath;
  } catch (cause) {
    throw new Error(
      'Chrome could not be downloaded. Install Chrome or Chromium, or set CHROME_PATH to one.',
      { cause },
    );
  }
}

/** The path of a Chrome or Chromium, which is installed if there is none. */
export async function findChrome(): Promise<string> {
  if (!env.CHROME_PATH) return (await installedChrome()) ?? (await installWithApt()) ?? download();
  const chosen = [env.CHROME_PATH, ...onPath(env.CHROME_PATH)].find(existsSync);
  if (!chosen) throw new Error(`CHROME_PATH names ${env.CHROME_PATH}, which does not exist.`);
  return chosen;
}
