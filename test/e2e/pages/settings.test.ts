import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { violations } from '../../support/accessibility.ts';
import { stopAtFirstFailure } from '../../support/story.ts';
import { fill, find, focused, notify, press, storedSettings, waitForText } from '../../support/ui.ts';
import { startWorld, until, type World } from '../../support/world.ts';

stopAtFirstFailure();

let world: World;
let page: Page;
let folder: string;
beforeAll(async () => {
  world = await startWorld();
  folder = await mkdtemp(join(tmpdir(), 'cufflink-downloads-'));
  page = await world.open(world.extension.url('options.html#/settings'));
  const session = await page.createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
});
afterAll(async () => {
  await world.close();
  await rm(folder, { recursive: true });
});

const settings = () => storedSettings(world);

/** By keyboard, since a toast may lie over a button at the foot of the window. */
async function activate(name: string): Promise<void> {
  await (await find(page, 'button', name)).press('Enter');
}

async function download(button: string, name: RegExp): Promise<string> {
  await activate(button);
  const file = await until('the download', async () =>
    (await readdir(folder)).find((each) => name.test(each)),
  );
  return readFile(join(folder, file), 'utf8');
}

async function restore(content: string | Buffer): Promise<void> {
  const path = join(folder, 'chosen.json');
  await writeFile(path, content);
  await (await page.$('input[type=file]'))?.uploadFile(path);
  await press(page, 'Replace and restore');
}

test('each control saves as it changes', async () => {
  await press(page, 'Trial mode', 'switch');
  await (await find(page, 'slider', 'How readily banners move to your wrist')).press('ArrowRight');
  await fill(page, 'Buzzes an hour while you are away', '20', 'spinbutton');
  await page.keyboard.press('Tab');
  await (await find(page, 'combobox', 'Model')).select('wtol');
  await press(page, 'Pre-load tabs', 'switch');
  await expect
    .poll(settings)
    .toMatchObject({ trial: true, threshold: 0.4, awayBudget: 20, model: 'wtol', preloadTabs: true });
});

test('the browser grants both keyboard shortcuts, and they are shown', async () => {
  await expect.poll(() => page.$$('main kbd')).toHaveLength(2);
});

test('quiet hours take days and typed times', async () => {
  await press(page, 'Add a period');
  await press(page, 'Sun', 'checkbox');
  await (await find(page, 'InputTime', 'From')).type('1130P');
  await expect
    .poll(async () => (await settings()).quietHours)
    .toEqual([{ days: [1, 2, 3, 4, 5, 6], from: '23:30', to: '07:00' }]);
});

test('a budget out of range says so and changes nothing', async () => {
  await fill(page, 'Buzzes an hour while you are here', '600', 'spinbutton');
  await page.keyboard.press('Tab');
  await waitForText(page, 'Type a whole number from 0 to 60. It is still 6.');
  expect((await settings()).glanceBudget).toBe(6);
  expect(await violations(page)).toEqual([]);
});

test('keeping text for less time asks first', async () => {
  const retention = await find(page, 'combobox', 'Keep notification text for');
  await retention.select('7');
  await press(page, 'Cancel');
  await expect.poll(() => retention.evaluate((select) => (select as HTMLSelectElement).value)).toBe('30');
  expect((await settings()).retentionDays).toBe(30);
  await retention.select('7');
  await press(page, 'Erase older text');
  await expect.poll(settings).toMatchObject({ retentionDays: 7 });
  await expect.poll(() => page.$('dialog')).toBeNull();
});

test('history and usage are exported, or said to be empty', async () => {
  await activate('Export history');
  await waitForText(page, 'Nothing to export yet');
  await notify(world, await world.open((await world.site()).origin), '=1+1');
  await world.extension.call('background', 'correct', (await world.extension.history())[0]?.id, 'watch');
  await page.bringToFront();
  expect(await download('Export history', /^cufflink-history-.*csv$/)).toContain(`"'=1+1"`);

  const usage = await download('Export usage', /^cufflink-usage-.*csv$/);
  expect(usage).toMatch(/^time,app\n/);
  expect(usage).not.toContain('localhost');
  await activate('Erase usage');
  await press(page, 'Erase');
  await waitForText(page, 'Usage history erased');
});

test('a bad backup changes nothing and names the cause; a good one restores, however it was saved', async () => {
  const backup = await download('Back up', /^cufflink-backup-.*json$/);
  const parsed = JSON.parse(backup);
  const before = await world.extension.updateSettings({ awayBudget: 3 });
  for (const [content, cause] of [
    [backup.slice(0, -20), 'cut short'],
    [
      JSON.stringify({ ...parsed, settings: { ...parsed.settings, threshold: 7 } }),
      '"threshold" is not valid',
    ],
  ] as const) {
    await restore(content);
    await waitForText(page, cause);
    expect(await settings()).toEqual(before);
    await press(page, 'Cancel');
  }

  for (const encoding of ['utf8', 'utf16le'] as const) {
    await world.extension.updateSettings({ awayBudget: 3 });
    await restore(Buffer.from(`\uFEFF${backup}\r\n`, encoding));
    await expect.poll(settings).toMatchObject({ awayBudget: 20 });
    await expect.poll(() => page.$('dialog')).toBeNull();
  }
});

test('every page is reached by keyboard, takes the focus, fits a narrow window and passes axe', async () => {
  await page.setViewport({ width: 360, height: 700 });
  const names = await page.$$eval('header nav a', (links) => links.map((link) => link.textContent));
  expect(names).toEqual(
    expect.arrayContaining(['Review', 'Insights', 'Rules', 'Sites', 'Devices', 'Set-up']),
  );
  for (const name of [...names, 'Settings']) {
    await (await find(page, 'link', name)).press('Enter');
    await expect.poll(() => focused(page)).toBe(name);
    await expect.poll(() => page.$('[aria-busy=true]')).toBeNull();
    expect(await page.title()).toBe(`${name} · Cufflink`);
    expect(await page.$eval('html', (root) => root.scrollWidth > root.clientWidth), name).toBe(false);
    expect(await violations(page), name).toEqual([]);
  }
});

test('erasing everything leads back to consent', async () => {
  await activate('Erase everything');
  await press(page, 'Erase for good');
  await find(page, 'button', 'Agree and continue');
  expect(await settings()).toMatchObject({ consentedAt: null, trial: false });
  expect(await world.extension.history()).toEqual([]);
});
