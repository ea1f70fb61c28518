import { browser } from 'wxt/browser';
import { command } from './frames.ts';

const INJECTED = 'capture-injected';

async function loadedTabs(): Promise<{ id: number; site: string }[]> {
  const tabs = await browser.tabs.query({ url: ['http://*/*', 'https://*/*'], discarded: false });
  return tabs.flatMap(({ id, url }) => (id !== undefined && url ? { id, site: new URL(url).origin } : []));
}

/**
 * Chrome gives content scripts only to pages loaded from now on. `storage.session` is emptied by an
 * install, an update and by switching the extension off and on, which fires no event of its own.
 */
export async function injectIntoOpenTabs(): Promise<void> {
  if ((await browser.storage.session.get(INJECTED))[INJECTED]) return;
  const scripts = browser.runtime.getManifest().content_scripts ?? [];
  for (const { id: tabId } of await loadedTabs()) {
    for (const script of scripts) {
      const { js: files, all_frames: allFrames, world } = script as typeof script & { world?: 'MAIN' };
      // Not awaited, since a frozen tab answers only when it wakes. A tab that refuses counts as stale.
      browser.scripting
        .executeScript({
          target: { tabId, allFrames },
          files: files as never,
          world,
          injectImmediately: true,
        })
        .catch(() => {});
    }
  }
  await browser.storage.session.set({ [INJECTED]: true });
}

/** The site of each open tab, among `sites`, whose bridge does not answer. */
export async function staleTabSites(sites: string[]): Promise<string[]> {
  const answers = await Promise.all(
    (await loadedTabs())
      .filter(({ site }) => sites.includes(site))
      .map(async ({ id: tabId, site }) => ((await command({ tabId }, { capture: 'ping' })) ? [] : [site])),
  );
  return answers.flat();
}
