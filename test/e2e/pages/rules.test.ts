import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { SettingsInput } from '../../../shared/routing/settings.ts';
import { violations } from '../../support/accessibility.ts';
import { stopAtFirstFailure } from '../../support/story.ts';
import { fill, find, focused, notify, press, storedSettings, textOf, waitForText } from '../../support/ui.ts';
import { startWorld, type World } from '../../support/world.ts';

const MARKUP = 'a < b & <b>c</b> <img src=x>';

stopAtFirstFailure();

let world: World;
let chat: Page;
let page: Page;
beforeAll(async () => {
  world = await startWorld();
  chat = await world.open((await world.site({}, 'chat.localhost')).origin);
  await notify(world, chat, 'Pat <pat@example.com>', MARKUP);
  await notify(world, chat, 'Kitchen', 'The CAFÉ is open');
  await notify(world, chat, 'Builds', 'Build passed');
  page = await world.open(world.extension.url('options.html#/rules'));
});
afterAll(() => world.close());

const rules = async () => (await storedSettings(world)).rules;
const order = async () => (await rules()).map(({ id }) => id);

async function startWith(rules: SettingsInput['rules']): Promise<void> {
  await world.extension.updateSettings({ rules });
  await page.reload();
}

test('a rule is previewed on past notifications, and then decides the next one', async () => {
  await waitForText(page, 'No rules yet');
  await press(page, 'New rule');
  await waitForText(page, 'Matches 3 of your last 3 notifications');
  await fill(page, 'Keyword', ' cafe ');
  await waitForText(page, 'Matches 1 of your last 3 notifications');
  expect(await textOf(page)).toContain('The CAFÉ is open');
  await press(page, 'Mute', 'radio');
  await press(page, 'Save rule');
  await waitForText(page, '1 recent match');
  expect(await rules()).toMatchObject([{ keyword: 'cafe', route: 'mute' }]);

  await notify(world, chat, 'Kitchen', 'The café is closed');
  expect((await world.extension.history()).at(-1)).toMatchObject({ route: 'mute', reason: 'rule' });
});

test('markup stays text in the preview, which names the rule that would come first', async () => {
  await startWith([
    { id: 'first', sender: '<pat@', route: 'desktop' },
    { id: 'second', keyword: '<img src=x>', route: 'watch' },
  ]);
  await press(page, 'Edit rule 2');
  await waitForText(page, 'Rule 1 takes it first');
  expect(await textOf(page)).toContain(`Pat <pat@example.com>${MARKUP}`);
  expect(await page.$$('main img, main b')).toHaveLength(0);
  await page.locator('::-p-text(Only at certain times)').click();
  await press(page, 'In a call', 'checkbox');
  await press(page, 'Add a period');
  await press(page, 'Urgent', 'switch');
  expect(await violations(page)).toEqual([]);

  await press(page, 'Save rule');
  await expect
    .poll(rules)
    .toMatchObject([
      { id: 'first' },
      { id: 'second', states: ['call'], urgent: true, schedule: [{ days: [1, 2, 3, 4, 5], from: '09:00' }] },
    ]);
  await waitForText(page, 'while you are in a call');
  expect(await violations(page)).toEqual([]);
});

test('a rule that could never match, or would mute everything, is refused with the cause', async () => {
  await startWith([]);
  await press(page, 'New rule');
  await press(page, 'Mute', 'radio');
  await press(page, 'Save rule');
  await waitForText(page, 'That would mute every notification');
  await fill(page, 'Site', 'team chat', 'combobox');
  await waitForText(page, 'That is not a site’s address');
  await press(page, 'Save rule');
  expect(await rules()).toEqual([]);

  await fill(page, 'Site', 'HTTPS://Chat.Example.com/rooms/4?x=1', 'combobox');
  await press(page, 'Save rule');
  await expect.poll(rules).toMatchObject([{ site: 'https://chat.example.com' }]);
});

test('rules are reordered, switched off, deleted and brought back from the keyboard', async () => {
  await startWith(['a', 'b', 'c'].map((id) => ({ id, keyword: id, route: 'watch' })));
  await (await find(page, 'button', 'Move rule 1 down')).press('Enter');
  await expect.poll(() => focused(page)).toBe('Move rule 2 down');
  await page.keyboard.press('Enter');
  await expect.poll(() => focused(page)).toBe('Move rule 3 down');
  await page.keyboard.press('Enter');
  await expect.poll(order).toEqual(['b', 'c', 'a']);

  await (await find(page, 'switch', 'Use rule 1')).press('Space');
  await expect.poll(async () => (await rules())[0]).toMatchObject({ id: 'b', enabled: false });

  await (await find(page, 'button', 'Delete rule 2')).press('Enter');
  await expect.poll(order).toEqual(['b', 'a']);
  await world.extension.updateSettings({
    rules: [...(await rules()), { id: 'meanwhile', route: 'desktop' }],
  });
  await find(page, 'button', 'Edit rule 3');
  await (await find(page, 'button', 'Undo')).press('Enter');
  await expect.poll(order).toEqual(['b', 'c', 'a', 'meanwhile']);
});

test('a link starts a rule for a site', async () => {
  await press(page, 'Sites', 'link');
  await page.locator('::-p-text(chat.localhost)').click();
  await press(page, 'Make a rule', 'link');
  const site = await find(page, 'combobox', 'Site');
  expect(await site.evaluate((input) => (input as HTMLInputElement).value)).toBe(new URL(chat.url()).origin);
});
