import axe from 'axe-core';
import type { Page } from 'puppeteer-core';

/** What axe-core finds on the page as it stands, in the light theme and the dark. Expect `[]`. */
export async function violations(page: Page): Promise<string[]> {
  await page.bringToFront();
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const found: string[] = [];
  for (const theme of ['dark', 'light']) {
    await page.emulateMediaFeatures([
      { name: 'prefers-color-scheme', value: theme },
      { name: 'prefers-reduced-motion', value: 'reduce' },
    ]);
    const { violations } = (await page.evaluate(
      "axe.run({ resultTypes: ['violations'], preload: false })",
    )) as axe.AxeResults;
    for (const { id, nodes } of violations) {
      found.push(...nodes.map(({ html, failureSummary }) => `${theme}, ${id}: ${html} ${failureSummary}`));
    }
  }
  return found;
}
