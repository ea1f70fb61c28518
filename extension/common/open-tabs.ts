import { browser } from 'wxt/browser';
import { WEB_PAGES } from './web-pages.ts';

export async function loadedTabs(): Promise<{ id: number; site: string }[]> {
  const tabs = await browser.tabs.query({ url: WEB_PAGES, discarded: false });
  return tabs.flatMap(({ id, url }) => (id !== undefined && url ? { id, site: new URL(url).origin } : []));
}

interface PageScript {
  js?: readonly string[];
  world?: 'MAIN' | 'ISOLATED';
}

/** Runs the scripts, in order, in every frame of the tabs that are already open. */
export async function injectIntoOpenTabs(scripts: readonly PageScript[]): Promise<void> {
  for (const { id: tabId } of await loadedTabs()) {
    for (const { js, world } of scripts) {
      // Not awaited: a frozen tab answers only when it wakes, and an error page or the Web Store refuses.
      browser.scripting
        .executeScript({
          target: { tabId, allFrames: true },
          files: js as never,
          world,
          injectImmediately: true,
        })
        .catch(() => {});
    }
  }
}
