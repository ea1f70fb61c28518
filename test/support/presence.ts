import type { Browser, WebWorker } from 'puppeteer-core';

/** Seconds since the system last saw input, or a locked screen. */
type Idle = number | 'locked';

async function extensionWorker(browser: Browser): Promise<WebWorker> {
  const target = await browser.waitForTarget(
    (each) => each.type() === 'service_worker' && each.url().startsWith('chrome-extension://'),
  );
  const worker = await target.worker();
  if (!worker) throw new Error('The extension has no running worker.');
  return worker;
}

/**
 * Replaces the system's idle clock inside the extension's worker and fires the event the browser would.
 * A headless browser has no such clock and always reports input. The replacement ends with the worker,
 * so call this again after stopping it; until then the attached debugger keeps the worker awake.
 */
export async function setIdle(browser: Browser, idle: Idle): Promise<void> {
  const worker = await extensionWorker(browser);
  await worker.evaluate(`{
    const idle = ${JSON.stringify(idle)};
    const stateAfter = (seconds) => (idle === 'locked' ? idle : idle >= seconds ? 'idle' : 'active');
    chrome.idle.queryState = async (seconds) => stateAfter(seconds);
    chrome.idle.onStateChanged.dispatch(stateAfter(60));
  }`);
}

export const goAway = (browser: Browser): Promise<void> => setIdle(browser, 24 * 60 * 60);
export const lockScreen = (browser: Browser): Promise<void> => setIdle(browser, 'locked');
export const comeBack = (browser: Browser): Promise<void> => setIdle(browser, 0);
