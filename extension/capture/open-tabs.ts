import { browser } from 'wxt/browser';
import { within } from '../sensing/signals.ts';

const STATUS_PATIENCE_MS = 500;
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

async function isStale(tabId: number): Promise<boolean> {
  const asked = browser.scripting
    .executeScript({
      target: { tabId },
      func: () => globalThis.cufflinkBridgeConnected?.(),
      injectImmediately: true,
    })
    .then(
      ([frame]) => !frame?.result,
      () => true,
    );
  // A frozen tab does not answer, and reloading it would not help.
  return (await within(STATUS_PATIENCE_MS, asked)) ?? false;
}

/** The site of each open tab, among `sites`, that has no working bridge. */
export async function staleTabSites(sites: string[]): Promise<string[]> {
  const tabs = (await loadedTabs()).filter(({ site }) => sites.includes(site));
  return (await Promise.all(tabs.map(async ({ id, site }) => ((await isStale(id)) ? [site] : [])))).flat();
}
