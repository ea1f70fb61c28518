import { browser } from 'wxt/browser';
import { type DesktopWindow, siteOf } from '../../shared/sensing/desktop.ts';

/** Asks for the active tabs apart: a populated window list grows with every open tab. */
export async function readWindows(): Promise<DesktopWindow[]> {
  const [windows, tabs] = await Promise.all([
    browser.windows.getAll({ windowTypes: ['normal', 'popup', 'app', 'devtools'] }),
    browser.tabs.query({ active: true }),
  ]);
  return windows
    .filter(({ incognito }) => !incognito)
    .map(({ id = -1, left = 0, top = 0, width = 0, height = 0, focused, state, type }) => {
      const tab = tabs.find(({ windowId }) => windowId === id);
      return {
        id,
        left,
        top,
        width,
        height,
        focused,
        minimised: state === 'minimized',
        immersive: state === 'fullscreen' || type === 'app',
        tabId: tab?.id ?? null,
        site: siteOf(tab?.url),
        hung: Boolean(tab?.discarded || tab?.frozen),
      };
    });
}
