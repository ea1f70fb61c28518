import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { violations } from '../../support/accessibility.ts';
import { stopAtFirstFailure } from '../../support/story.ts';
import {
  fill,
  find,
  notify,
  openPopup,
  press,
  storedSettings,
  textOf,
  waitForText,
} from '../../support/ui.ts';
import { startWorld, type World } from '../../support/world.ts';

stopAtFirstFailure();

let world: World;
let origin: string;
let name: string;
let chat: Page;
beforeAll(async () => {
  world = await startWorld({
    paired: true,
    settings: { rules: [{ id: 'r', keyword: 'passed', route: 'watch' }] },
  });
  ({ origin } = await world.site({}, 'chat.localhost'));
  name = new URL(origin).host;
  chat = await world.open(origin);
});
afterAll(() => world.close());

const ownSettings = async () => (await storedSettings(world)).sites[origin];
const badge = () => world.extension.page.evaluate('chrome.action.getBadgeText({})');

describe('the popup', () => {
  let popup: Page;

  test('lists what the badge counts as text, and showing it there clears the badge', async () => {
    await notify(world, chat, 'Pat', 'Lunch?');
    await notify(world, chat, '<b>Build</b>', 'passed & <img src=x>');
    await expect.poll(badge).toBe('1');
    popup = await openPopup(world);
    await waitForText(popup, '<b>Build</b>passed & <img src=x>');
    expect(await popup.$$('main img, main b')).toHaveLength(0);

    await expect
      .poll(async () => {
        await popup.keyboard.press('Shift');
        return badge();
      })
      .toBe('');
    expect(await textOf(popup)).toMatch(/<b>Build<\/b>.*One of your rules matched.*Lunch\?/);
    expect(await violations(popup)).toEqual([]);
  });

  test('asks once whether the phone already alerts for a new site', async () => {
    await press(await find(popup, 'group', `Phone alerts for ${name}`), 'When I’m away');
    await expect.poll(ownSettings).toMatchObject({ phoneAlerts: 'away' });
    expect(await textOf(popup)).not.toContain('Does your phone already alert you');
    await press(popup, 'Dismiss');
  });

  test('corrects a decision in one click', async () => {
    await press(popup, 'Prefer wrist');
    await expect.poll(async () => (await world.extension.history())[0]?.correction).toBe('watch');
  });

  test('pauses, presents, and switches the site in front off', async () => {
    await press(popup, '1 hour');
    await waitForText(popup, 'Paused until');
    expect((await storedSettings(world)).pausedUntil).toBeGreaterThan(Date.now());
    await press(popup, 'Resume');
    await find(popup, 'button', 'Until tomorrow');

    await press(popup, 'Presenting', 'switch');
    await waitForText(popup, 'Presenting until');
    await press(popup, 'Presenting', 'switch');
    await press(popup, `Use on ${name}`, 'switch');
    await expect
      .poll(() => storedSettings(world))
      .toMatchObject({
        pausedUntil: null,
        presentingUntil: null,
        sites: { [origin]: { off: true } },
      });
    await popup.close();
  });
});

describe('Sites', () => {
  let page: Page;

  test('shows a site with its learning progress, and saves its controls', async () => {
    page = await world.open(world.extension.url(`options.html#/sites?site=${origin}`));
    await waitForText(page, '2 notifications');
    await press(page, 'Use Cufflink on this site', 'switch');
    await waitForText(page, 'Learning, 1 of 10');
    await waitForText(page, 'Caught in the page, before they show. Latest:');
    await press(page, 'Hide the content on my wrist', 'switch');
    await press(page, 'Relay it even with no tab open', 'switch');
    await (await find(page, 'combobox', 'My phone already alerts me')).select('always');
    await expect
      .poll(ownSettings)
      .toEqual({ off: false, hideContent: true, readWithoutTab: true, phoneAlerts: 'always' });
    expect(await violations(page)).toEqual([]);
  });

  test('asks about a site as its first notification arrives', async () => {
    const mail = await world.site({}, 'mail.localhost');
    await notify(world, await world.open(mail.origin), 'Invoice');
    await page.bringToFront();
    await press(await find(page, 'group', `Phone alerts for ${new URL(mail.origin).host}`), 'No');
    await expect
      .poll(async () => (await storedSettings(world)).sites[mail.origin]?.phoneAlerts)
      .toBe('never');
    await press(page, 'Dismiss');
  });

  test('forgets one site and leaves the other', async () => {
    await press(page, 'Forget this site');
    await press(page, 'Forget');
    await waitForText(page, 'Learning, 0 of 10');
    await expect.poll(() => world.extension.history()).toMatchObject([{ text: { title: 'Invoice' } }]);
  });

  test('switches a site off before it has sent anything', async () => {
    await press(page, 'Add a site');
    await fill(page, 'Address', 'my bank');
    await press(page, 'Add');
    await waitForText(page, 'That is not a site’s address');
    await fill(page, 'Address', ' Bank.example/login ');
    await press(page, 'Add');
    await expect.poll(() => page.$('dialog')).toBeNull();
    await (await find(page, 'switch', 'Use Cufflink on this site')).press('Space');
    await expect
      .poll(async () => (await storedSettings(world)).sites['https://bank.example']?.off)
      .toBe(true);
  });
});
