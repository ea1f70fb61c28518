import type { Page, Protocol, Target } from 'puppeteer-core';
import { until } from '../../cli/local/until.ts';

export interface ShownNotification {
  title: string;
  body: string;
  tag: string;
  silent: boolean | null;
  renotify: boolean;
  actions: { action: string; title: string }[];
  data: unknown;
}

/** Controls the service worker of one origin, be it a site's, the receiver's or the extension's. */
export interface WorkerControl {
  isRunning(): boolean;
  /** Stops it as Chrome does when it is idle. Its next event starts it again. */
  stop(): Promise<void>;
  /** Runs a function or an expression inside it, starting it if need be. */
  evaluate<T, Args extends unknown[]>(
    code: string | ((...args: Args) => T),
    ...args: Args
  ): Promise<Awaited<T>>;
  /** The notifications that its registration shows now. */
  shown(): Promise<ShownNotification[]>;
}

const SHOWN = `registration.getNotifications().then((all) => all.map(
  ({ title, body, tag, silent, renotify, actions, data }) => ({ title, body, tag, silent, renotify, actions, data })
))`;

async function evaluateIn(target: Target, expression: string): Promise<unknown> {
  // The session is short because a worker never sleeps while DevTools is attached.
  const session = await target.createCDPSession();
  try {
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await session.send('Runtime.evaluate', options);
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  } finally {
    if (!session.detached) await session.detach();
  }
}

/** Returns the control for any origin's worker. `page` is any page that stays open. */
export async function watchWorkers(page: Page): Promise<(origin: string) => WorkerControl> {
  const browser = page.browser();
  const session = await page.createCDPSession();
  const versions = new Map<string, Protocol.ServiceWorker.ServiceWorkerVersion>();
  const scopes = new Map<string, string>();
  const stops = new Map<string, number>();
  session.on('ServiceWorker.workerRegistrationUpdated', ({ registrations }) => {
    for (const { registrationId, scopeURL } of registrations) scopes.set(registrationId, scopeURL);
  });
  session.on('ServiceWorker.workerVersionUpdated', (event) => {
    for (const version of event.versions) {
      const { versionId, runningStatus } = version;
      versions.set(versionId, version);
      if (runningStatus === 'stopped') stops.set(versionId, (stops.get(versionId) ?? 0) + 1);
    }
  });
  await session.send('ServiceWorker.enable');

  return (origin) => {
    const active = (): Protocol.ServiceWorker.ServiceWorkerVersion | undefined =>
      [...versions.values()].findLast(
        ({ scriptURL, status }) => scriptURL.startsWith(`${origin}/`) && status === 'activated',
      );
    const isRunning = (): boolean => active()?.runningStatus === 'running';

    async function evaluate<T>(code: unknown, ...args: unknown[]): Promise<Awaited<T>> {
      const { registrationId, scriptURL } = await until(`a service worker at ${origin}`, active);
      if (!isRunning())
        await session.send('ServiceWorker.startWorker', { scopeURL: scopes.get(registrationId) ?? '' });
      await until(`the worker at ${origin} to start`, isRunning);
      const target = await browser.waitForTarget(
        (it) => it.type() === 'service_worker' && it.url() === scriptURL,
      );
      const expression = typeof code === 'string' ? code : `(${code})(...${JSON.stringify(args)})`;
      return (await evaluateIn(target, expression)) as Awaited<T>;
    }

    async function stop(): Promise<void> {
      const { versionId, runningStatus } = await until(`a service worker at ${origin}`, active);
      if (runningStatus === 'stopped') return;
      const before = stops.get(versionId);
      await session.send('ServiceWorker.stopWorker', { versionId });
      await until(`the worker at ${origin} to stop`, () => stops.get(versionId) !== before);
    }

    return { isRunning, stop, evaluate, shown: () => evaluate(SHOWN) };
  };
}
