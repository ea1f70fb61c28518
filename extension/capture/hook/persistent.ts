import type { Alert } from '../channel.ts';
import { type Call, rehearse } from './arguments.ts';
import type { Desk, Entry } from './desk.ts';
import { type MakeStandIn, wrap } from './stand-in.ts';

type Registration = ServiceWorkerRegistration;

/** Takes over `showNotification` as a page calls it, and keeps `getNotifications` truthful. */
export function hookPersistent(desk: Desk, makeStandIn: MakeStandIn, describe: (call: Call) => Alert): void {
  const { prototype } = ServiceWorkerRegistration;
  const { getNotifications } = prototype;

  wrap<Registration>(prototype, 'showNotification', (native, registration, args) => {
    const show = (converted: unknown[]) => Reflect.apply(native, registration, converted) as Promise<void>;
    if (!desk.wanted()) return show(args);
    const [call, refusal] = rehearse(args, show);
    if (!call) return refusal;
    const alert = describe(call);
    const { scope } = registration;
    return new Promise<void>((resolve, reject) =>
      desk.raise(alert, scope, (tell) => {
        let shown: Promise<void> | undefined;
        let ended = false;
        const end = (): boolean => {
          ended = true;
          entry.listed = undefined;
          return true;
        };
        const close = (): void => {
          if (!ended) tell('closed');
          end();
          // Also closes the real banner: this one if shown meanwhile, or the one that it stood in for.
          void getNotifications.call(registration, { tag: alert.tag }).then((list) => {
            for (const real of list) {
              const same = real.timestamp === alert.timestamp && real.title === alert.title;
              if (same || (alert.tag && real.timestamp < alert.timestamp)) real.close();
            }
          });
        };
        const entry: Entry = {
          hold() {
            entry.listed = { scope, make: () => makeStandIn(describe(call), close) as Notification };
            resolve();
            return true;
          },
          show() {
            // Showing it now would bring back into `getNotifications()` what the site has removed.
            if (ended && !shown) return false;
            entry.listed = undefined;
            shown ??= show([call.title, call.options]);
            shown.then(resolve, reject);
            shown.then(
              () => tell('displayed'),
              () => tell('failed'),
            );
            return true;
          },
          replace: end,
        };
        return entry;
      }),
    );
  });

  wrap<Registration>(prototype, 'getNotifications', (native, registration, args) => {
    const listing = Reflect.apply(native, registration, args) as Promise<Notification[]>;
    const held = [...desk.entries.values()].flatMap(({ listed }) => listed ?? []);
    if (!held.length) return listing;
    return listing.then((real) => {
      const { tag = '' } = (args[0] ?? {}) as GetNotificationOptions;
      const ours = held.filter(({ scope }) => scope === registration.scope).map(({ make }) => make());
      // Chrome lists them by tag. Of two with one tag, the newer has replaced the other.
      return [...real, ...ours.filter((standIn) => tag === '' || standIn.tag === `${tag}`)]
        .sort((a, b) => (a.tag === b.tag ? a.timestamp - b.timestamp : a.tag < b.tag ? -1 : 1))
        .filter((item, index, all) => !item.tag || item.tag !== all[index + 1]?.tag);
    });
  });
}
