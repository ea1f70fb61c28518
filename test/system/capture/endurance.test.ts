import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MAX_REMEMBERED } from '../../../extension/capture/channel.ts';
import { BURST, PER_SECOND } from '../../../extension/capture/messages.ts';
import { NOTIFYING_WORKER, notify, notifyFromWorker, rowsOf, titlesOf } from '../../support/capture.ts';
import { startWorld, until, type World } from '../../support/world.ts';

let world: World;
beforeAll(async () => {
  world = await startWorld({
    args: ['--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/2'],
    settings: { rules: [{ id: 'all', route: 'mute' }] },
  });
});
afterAll(() => world.close());

async function survivors(page: Page): Promise<number> {
  await (await page.createCDPSession()).send('HeapProfiler.collectGarbage');
  return page.evaluate('made.filter((reference) => reference.deref()).length') as Promise<number>;
}

test('1,000 notifications a second leave few objects and few rows behind', async () => {
  const [loud, quiet] = [await world.site({}, 'loud.localhost'), await world.site({}, 'quiet.localhost')];
  const quietPage = await world.open(quiet.origin);
  const page = await world.open(loud.origin);
  const startedAt = Date.now();
  const flood = page.evaluate(`(async () => {
    made = [];
    for (let batch = 0; batch < 100; batch++) {
      for (let index = 0; index < 100; index++) {
        made.push(new WeakRef(new Notification('Flood ' + made.length, { tag: 'flood' })));
      }
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  })()`);
  await until('the flood', async () => (await rowsOf(world, loud.origin)).length >= BURST);
  await notify(quietPage, 'Meanwhile');
  await expect.poll(() => titlesOf(world, quiet.origin)).toEqual(['Meanwhile']);
  await flood;
  await expect
    .poll(() => survivors(page), { interval: 1000, timeout: 180_000 })
    .toBeLessThanOrEqual(MAX_REMEMBERED + 1);
  const allowed = BURST + (PER_SECOND * (Date.now() - startedAt)) / 1000;
  expect((await rowsOf(world, loud.origin)).length).toBeLessThanOrEqual(allowed);
  await page.close();
});

test('another tab takes over reading when the reader’s tab crashes', async () => {
  const { origin } = await world.site({ '/sw.js': NOTIFYING_WORKER }, 'crash.localhost');
  const reader = await world.open(origin);
  await notifyFromWorker(reader, 'Before');
  await expect.poll(() => titlesOf(world, origin)).toEqual(['Before']);
  const standby = await world.open(origin);
  await notifyFromWorker(standby, 'Both');
  await expect.poll(() => titlesOf(world, origin)).toEqual(['Before', 'Both']);
  const crashed = new Promise((resolve) => reader.once('error', resolve));
  (await reader.createCDPSession()).send('Page.crash').catch(() => {});
  await crashed;
  // The site's worker may have shared the crashed process.
  await world.computer.worker(origin).stop();
  await notifyFromWorker(standby, 'After', { requireInteraction: true });
  await expect.poll(() => world.computer.displayed.at(-1)?.title).toBe('After');
  await expect.poll(() => titlesOf(world, origin), { timeout: 90_000 }).toEqual(['Before', 'Both', 'After']);
});

test('a long-hidden tab is still read while its own timers run once a minute', async () => {
  const { origin } = await world.site({ '/sw.js': NOTIFYING_WORKER }, 'hidden.localhost');
  const page = await world.open(origin);
  await page.evaluate('tickedAt = Date.now(); setInterval(() => { tickedAt = Date.now() }, 10)');
  await world.open('about:blank');
  await until('Chrome to slow the page', () => page.evaluate('Date.now() - tickedAt > 15_000'), 100_000);
  for (const title of ['One', 'Two', 'Three']) {
    await notifyFromWorker(page, title);
    await expect.poll(() => titlesOf(world, origin)).toContain(title);
  }
});

test('a page that stalls while it shows a held banner gets no second one from us', async () => {
  await world.extension.updateSettings({ rules: [] });
  await world.extension.call('background', 'setPresenting', true);
  const { origin } = await world.site();
  const page = await world.open(origin);
  expect(await notify(page, 'Once')).toBe('held');
  await page.evaluate(() => {
    const stall = () => {
      for (const end = Date.now() + 3300; Date.now() < end; );
    };
    performance.addEventListener('cufflink-order-1', stall, { once: true });
  });
  await world.extension.call('background', 'setPresenting', false);
  await expect.poll(() => rowsOf(world, origin)).toMatchObject([{ banner: 'shown' }]);
  expect(await world.extension.page.evaluate('chrome.notifications.getAll()')).toEqual({});
});
