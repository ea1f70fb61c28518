import type { Browser, CDPSession } from 'puppeteer-core';

/** Seconds since the system last saw input, or a locked screen. */
type Idle = number | 'locked';

const isExtension = (url: string): boolean => url.startsWith('chrome-extension://');

async function attachToWorker(browser: Browser): Promise<CDPSession> {
  // Any message starts a worker that has stopped.
  const page = (await browser.pages()).find((each) => isExtension(each.url()));
  await page?.evaluate('chrome.runtime.sendMessage({}).catch(() => {})');
  const target = await browser.waitForTarget((it) => it.type() === 'service_worker' && isExtension(it.url()));
  const session = await target.createCDPSession();
  // A worker that restarts with a debugger attached waits for it before running anything.
  session.once('Inspector.targetCrashed', () => session.detach().catch(() => undefined));
  return session;
}

/**
 * Replaces the system's idle clock inside the extension's worker and fires the event the browser would.
 * A headless browser has no such clock and always reports input. The replacement ends with the worker,
 * so call this again after stopping it; until then the attached debugger keeps the worker awake.
 */
export async function setIdle(browser: Browser, idle: Idle): Promise<void> {
  const session = await attachToWorker(browser);
  const expression = `{
    const idle = ${JSON.stringify(idle)};
    const stateAfter = (seconds) => (idle === 'locked' ? idle : idle >= seconds ? 'idle' : 'active');
    chrome.idle.queryState = async (seconds) => stateAfter(seconds);
    chrome.idle.onStateChanged.dispatch(stateAfter(60));
  }`;
  const { exceptionDetails } = await session.send('Runtime.evaluate', { expression });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
}

export const goAway = (browser: Browser): Promise<void> => setIdle(browser, 24 * 60 * 60);
export const lockScreen = (browser: Browser): Promise<void> => setIdle(browser, 'locked');
export const comeBack = (browser: Browser): Promise<void> => setIdle(browser, 0);
