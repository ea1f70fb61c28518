import type { Extension } from '../local/extension.ts';

declare const chrome: {
  windows: {
    getLastFocused(): Promise<{ id: number }>;
    update(id: number, changes: object): Promise<unknown>;
    create(options: object): Promise<unknown>;
  };
};

export const WINDOW_FLAGS = {
  // Without a display, Chrome imagines a screen too small for both windows.
  args: ['--screen-info={1600x1000}'],
  // Its warning bar would fill a third of the watch.
  omittedArgs: ['--enable-automation'],
};

/** Opens the receiver beside the browser's window. The extension does it, since only a pop-up can be as small as a watch. */
export function openWatchWindow({ page }: Extension, receiverUrl: string): Promise<void> {
  return page.evaluate(async (url) => {
    const watch = { width: 256, height: 300 };
    const width = Math.min(1100, screen.availWidth - watch.width);
    const { id } = await chrome.windows.getLastFocused();
    await chrome.windows.update(id, { left: 0, top: 0, width, height: Math.min(860, screen.availHeight) });
    // Low down, clear of the system's banners.
    const top = Math.min(860, screen.availHeight) - watch.height;
    await chrome.windows.create({ type: 'popup', url, ...watch, left: width, top, focused: false });
  }, receiverUrl);
}
