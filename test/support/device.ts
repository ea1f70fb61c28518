import { type Chrome, type ChromeOptions, startChrome } from '../../cli/local/chrome.ts';
import { type Displayed, recordDisplayed } from '../../cli/local/displayed.ts';
import { openHidden } from '../../cli/local/hidden-page.ts';
import { type WorkerControl, watchWorkers } from './workers.ts';

/** A browser that stands for one computer or phone. */
export interface Device extends Chrome {
  /** Everything that service workers' registrations have displayed, across restarts. */
  displayed: Displayed[];
  worker(origin: string): WorkerControl;
  /** Every origin starts as `granted`. A change lasts until the browser stops. */
  setPermission(origin: string, state: PermissionState): Promise<void>;
}

export async function startDevice(options: ChromeOptions): Promise<Device> {
  // Without a bus Chrome keeps banners to itself, and off the screen of whoever runs the tests.
  const chrome = await startChrome({
    ...options,
    args: ['--window-size=1280,900', ...(options.args ?? [])],
    env: { DBUS_SESSION_BUS_ADDRESS: 'disabled:', ...options.env },
  });
  const { start } = chrome;
  const displayed: Displayed[] = [];
  let worker: Device['worker'];

  async function observe(): Promise<void> {
    const page = await openHidden(chrome.browser);
    [worker] = await Promise.all([watchWorkers(page), recordDisplayed(page, displayed)]);
  }

  await observe();
  return Object.assign(chrome, {
    displayed,
    worker: (origin: string) => worker(origin),
    setPermission: (origin: string, state: PermissionState) =>
      chrome.browser.setPermission(origin, { permission: { name: 'notifications' }, state }),
    start: () => start().then(observe),
  });
}
