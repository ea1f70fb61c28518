import { createServer } from 'node:http';
import type { Page } from 'puppeteer-core';
import { formatRelayLink } from '../../shared/protocol/relay-link.ts';
import { type Chrome, type ChromeOptions, startChrome } from '../local/chrome.ts';
import { type Displayed, recordDisplayed } from '../local/displayed.ts';
import { type Extension, installExtension, optionsTab, SET_UP } from '../local/extension.ts';
import { openHidden } from '../local/hidden-page.ts';
import { listen } from '../local/listen.ts';
import { pair } from '../local/pair.ts';
import type { Parts } from '../local/parts.ts';
import { PushService } from '../local/push/service.ts';
import { startRelay } from '../local/relay.ts';
import { DEMO_PAGE, demoRules } from './demo.ts';

/** Every part of the product, running on this computer and paired. */
export interface Stage {
  push: PushService;
  chrome: Chrome;
  extension: Extension;
  relayLink: string;
  receiverOrigin: string;
  /** What the receiver, and any site's service worker, has displayed. */
  displayed: Displayed[];
  options: Page;
  demo: Page;
}

declare const chrome: { windows: { create(options: object): Promise<unknown> } };

/** Runs in the extension, since only a pop-up window can be as small as a watch. */
function openWatchWindow(url: string): Promise<unknown> {
  const [width, height] = [256, 300];
  const left = Math.min(1010, screen.availWidth - width);
  return chrome.windows.create({ type: 'popup', url, left, top: 80, width, height, focused: false });
}

export async function setStage(parts: Parts, browserOptions: Omit<ChromeOptions, 'push'>): Promise<Stage> {
  const push = new PushService();
  const serveDemo = createServer((_request, response) => {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(DEMO_PAGE);
  });
  const [chrome, relay, demoServer] = await Promise.all([
    parts.own(
      startChrome({ ...browserOptions, push, args: ['--window-size=1000,860', '--window-position=0,0'] }),
    ),
    parts.own(startRelay(push)),
    parts.own(listen(serveDemo)),
  ]);
  const { browser } = chrome;
  const demoOrigin = `http://demo.localhost:${demoServer.port}`;

  const displayed = await recordDisplayed(await openHidden(browser));
  const extension = await installExtension(browser, { page: await openHidden(browser) });
  const options = await optionsTab(extension);
  await extension.updateSettings({ ...SET_UP, consentedAt: Date.now(), rules: demoRules(demoOrigin) });

  const demo = await browser.newPage();
  const device = await pair({ extension, relay, page: demo, displayed });
  await demo.goto(demoOrigin);
  // The receiver leaves its pairing screen at the first push.
  await extension.call('background', 'sendTest', device.id);
  await extension.page.evaluate(openWatchWindow, relay.origin);
  await options.goto(extension.url('options.html'));
  await demo.bringToFront();

  const relayLink = formatRelayLink(relay);
  return { push, chrome, extension, relayLink, receiverOrigin: relay.origin, displayed, options, demo };
}
