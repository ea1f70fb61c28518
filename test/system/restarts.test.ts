import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { EXTENSION_DIR } from '../../cli/paths.ts';
import { subscribeSite } from '../support/site-push.ts';
import { startWorld, type World } from '../support/world.ts';

let world: World;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.close());

const SHOWS_PUSHES = `onpush = (event) => event.waitUntil(registration.showNotification(event.data.text()));`;

test('Chrome decrypts a push from the local service, also one sent while it was not running', async () => {
  const site = await world.site({ '/sw.js': SHOWS_PUSHES }, 'chat.localhost');
  const page = await world.open(site.origin);
  const send = await subscribeSite(world.push, page);
  await page.close();
  const titles = () => world.computer.displayed.map(({ title }) => title);

  expect(await send('first')).toEqual({ status: 201 });
  await expect.poll(titles).toEqual(['first']);
  await world.computer.worker(site.origin).stop();
  expect(await world.computer.worker(site.origin).shown()).toMatchObject([{ title: 'first' }]);

  await world.computer.stop();
  await send('second');
  await world.computer.start();
  await expect.poll(titles).toEqual(['first', 'second']);
  await world.reloadExtension();
});

test('the extension keeps its id and data across a stopped worker, a restart and a move to another folder', async () => {
  const { id } = world.extension;
  await world.extension.updateSettings({ glanceBudget: 17 });
  await world.extension.page.evaluate(
    () => new Promise((resolve) => (indexedDB.open('kept').onsuccess = resolve)),
  );

  await world.background.stop();
  expect(await world.extension.updateSettings({})).toMatchObject({ glanceBudget: 17 });

  await world.restartComputer();
  const moved = await mkdtemp(join(tmpdir(), 'cufflink-moved-'));
  onTestFinished(() => rm(moved, { recursive: true }));
  await cp(EXTENSION_DIR, moved, { recursive: true });
  await world.reloadExtension(moved);

  expect(await world.background.evaluate('chrome.runtime.id')).toBe(id);
  expect(await world.extension.updateSettings({})).toMatchObject({ glanceBudget: 17 });
  expect(await world.extension.page.evaluate(() => indexedDB.databases())).toContainEqual({
    name: 'kept',
    version: 1,
  });
});
