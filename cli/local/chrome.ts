import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, launch, type Page } from 'puppeteer-core';
import { findChrome } from './find-chrome.ts';
import { startChromeGateway } from './push/chrome-gateway.ts';
import type { PushService } from './push/service.ts';

export interface ChromeOptions {
  push: PushService;
  /** True unless said otherwise. */
  headless?: boolean;
  /** Lets other programs drive the browser through DevTools on 127.0.0.1. */
  debugPort?: number;
  env?: NodeJS.ProcessEnv;
  args?: string[];
  /** Flags of Puppeteer's to leave out. */
  omittedArgs?: string[];
}

export interface Chrome {
  /** Another object after each restart. */
  browser: Browser;
  profileDir: string;
  /** Opens a tab in front. */
  open(url: string): Promise<Page>;
  stop(): Promise<void>;
  /** Starts it again after `stop`, on the same profile. */
  start(): Promise<void>;
  close(): Promise<void>;
}

const OFFLINE_FLAGS = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost',
  '--no-proxy-server',
  '--disable-component-update',
  '--disable-quic',
];

/** Puppeteer adds these, and they would hide faults that users meet. */
const UNREALISTIC_FLAGS = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-popup-blocking',
];

// A permission granted through DevTools ends with the browser, which then drops its push subscriptions.
const PREFERENCES = { profile: { default_content_setting_values: { notifications: 1 } } };

/** Chrome in a throw-away profile. It reaches only loopback, where every site may show notifications. */
export async function startChrome(options: ChromeOptions): Promise<Chrome> {
  const { push, headless = true, debugPort, env, args = [], omittedArgs = [] } = options;
  const executablePath = await findChrome();
  const gateway = await startChromeGateway(push);
  const profileDir = await mkdtemp(join(tmpdir(), 'cufflink-chrome-'));
  await mkdir(join(profileDir, 'Default'));
  await writeFile(join(profileDir, 'Default/Preferences'), JSON.stringify(PREFERENCES));

  const launchBrowser = (): Promise<Browser> =>
    launch({
      executablePath,
      headless,
      userDataDir: profileDir,
      env: { ...process.env, ...env },
      enableExtensions: true,
      defaultViewport: null,
      ignoreDefaultArgs: [...UNREALISTIC_FLAGS, ...omittedArgs],
      // Chrome exits when its pipe closes, so it cannot outlive this process.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      args: [
        '--remote-debugging-pipe',
        ...(debugPort ? [`--remote-debugging-port=${debugPort}`] : []),
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        ...(headless ? ['--disable-gpu'] : []),
        ...OFFLINE_FLAGS,
        ...gateway.flags,
        ...args,
      ],
    });

  async function cleanUp(): Promise<void> {
    await gateway.close();
    await rm(profileDir, { recursive: true, force: true, maxRetries: 5 });
  }

  const chrome: Chrome = {
    browser: await launchBrowser().catch(async (error: unknown) => {
      await cleanUp();
      throw error;
    }),
    profileDir,
    async open(url) {
      const page = await chrome.browser.newPage();
      await page.goto(url);
      return page;
    },
    stop: () => chrome.browser.close(),
    async start() {
      chrome.browser = await launchBrowser();
    },
    close: () => chrome.stop().finally(cleanUp),
  };
  return chrome;
}
