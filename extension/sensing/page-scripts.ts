import { browser } from 'wxt/browser';
import type { Question } from './messages.ts';

const SITES = ['http://*/*', 'https://*/*'];
const SCRIPTS = [
  { id: 'media-hook', js: ['/media-hook.js'], world: 'MAIN' },
  { id: 'sensor', js: ['/sensor.js'], world: 'ISOLATED' },
] as const;
const ids = SCRIPTS.map(({ id }) => id);

async function areRegistered(): Promise<boolean> {
  return (await browser.scripting.getRegisteredContentScripts({ ids })).length > 0;
}

/** Not awaited tab by tab: a frozen tab never answers, and an error page or the Web Store refuses. */
async function inOpenTabs(act: (tabId: number) => Promise<unknown>): Promise<void> {
  for (const { id } of await browser.tabs.query({ url: SITES, discarded: false })) {
    if (id !== undefined) act(id).catch(() => undefined);
  }
}

/** The manifest does not list these scripts, so that no page runs them before consent. */
export async function addPageScripts(): Promise<void> {
  if (!(await areRegistered())) {
    await browser.scripting.registerContentScripts(
      SCRIPTS.map(({ id, js, world }) => ({
        id,
        js: [...js],
        world,
        matches: SITES,
        runAt: 'document_start',
        allFrames: true,
        matchOriginAsFallback: true,
      })),
    );
  }
  for (const { js, world } of SCRIPTS) {
    await inOpenTabs((tabId) =>
      browser.scripting.executeScript({
        target: { tabId, allFrames: true },
        files: [...js],
        world,
        injectImmediately: true,
      }),
    );
  }
}

/** A subframe that has had no input does not hear this. It is told again when it first reports. */
export async function stopSensors(tabId: number): Promise<void> {
  await browser.tabs.sendMessage(tabId, { sensing: 'stop' } satisfies Question).catch(() => undefined);
}

export async function removePageScripts(): Promise<void> {
  if (!(await areRegistered())) return;
  await browser.scripting.unregisterContentScripts({ ids });
  await inOpenTabs(stopSensors);
}
