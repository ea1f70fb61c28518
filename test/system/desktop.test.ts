import { afterAll, beforeAll, expect, test } from 'vitest';
import { startWorld, type World } from '../support/world.ts';

let world: World;
beforeAll(async () => {
  world = await startWorld({ desktop: true, consented: false });
});
afterAll(() => world.close());

test('before consent, banners reach the system and their clicks and dismissals reach the page', async () => {
  const page = await world.open((await world.site()).origin);
  const notify = (title: string) =>
    page.evaluate(
      (text) =>
        new Promise((resolve) => {
          const notification = new Notification(text, { body: 'Lunch?' });
          notification.onclick = notification.onclose = (event) => resolve(event.type);
        }),
      title,
    );

  expect((await Promise.all([notify('One'), world.desktop.dismissBanner()]))[0]).toBe('close');
  expect((await Promise.all([notify('Two'), world.desktop.clickBanner()]))[0]).toBe('click');
  expect(world.desktop.banners()).toEqual(
    ['One', 'Two'].map((title) => ({ title, body: expect.stringContaining('Lunch?'), silent: false })),
  );
  expect(await world.extension.history()).toEqual([]);
});

test('Chrome sees the test desktop lock and unlock', async () => {
  const state = () => world.extension.page.evaluate('chrome.idle.queryState(15)');
  await world.desktop.lock();
  await expect.poll(state).toBe('locked');
  await world.desktop.unlock();
  await expect.poll(state).toBe('active');
});
