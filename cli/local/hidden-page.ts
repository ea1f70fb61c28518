import type { Browser, Page } from 'puppeteer-core';

/** A page that has no tab, so that neither the user nor the extension's sensing ever sees it. */
export async function openHidden(browser: Browser): Promise<Page> {
  // The page lasts as long as this session.
  const session = await browser.target().createCDPSession();
  const url = `about:blank#${crypto.randomUUID()}`;
  await session.send('Target.createTarget', { url, hidden: true, background: true });
  return (await browser.waitForTarget((target) => target.url() === url)).asPage();
}
