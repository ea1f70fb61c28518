import { type Alert, type Channel, MAX_REMEMBERED, type News, type Order, type Signal } from '../channel.ts';
import type { Copy } from '../copy.ts';
import { saved } from './built-ins.ts';

export type Tell = (type: News, copy?: Copy) => void;

/** A notification in the hook's care. Each order returns whether it could be carried out. */
export type Entry = Partial<Record<Order['type'], () => boolean>> & {
  /** What it adds to a registration's `getNotifications()`. */
  list?: ((registration: ServiceWorkerRegistration) => Notification[]) | undefined;
};

export interface Desk {
  entries: Map<string, Entry>;
  wanted(): boolean;
  /** Offers a notification to the bridge, and shows it at once if the bridge does not take it. */
  raise(alert: Alert, scope: string | null, makeEntry: (tell: Tell) => Entry): void;
  /** Makes the entry for a notification that another frame holds. */
  adopt?(copy: Copy, tell: Tell): Entry;
}

export function openDesk(bridge: Channel<Signal, Order>): Desk {
  const entries = new saved.Map<string, Entry>();
  let count = 0;

  const teller =
    (key: string): Tell =>
    (type, copy) =>
      bridge.send({ type, key, copy });

  function keep(key: string, entry: Entry): void {
    entries.set(key, entry);
    if (entries.size > MAX_REMEMBERED) entries.delete(entries.keys().next().value as string);
  }

  const desk: Desk = {
    entries,
    wanted: () => bridge.send({ type: 'wanted' }),
    raise({ title, body, tag, silent, renotify, requireInteraction, timestamp }, scope, makeEntry) {
      const key = `${++count}`;
      const entry = makeEntry(teller(key));
      const alert = { title, body, tag, silent, renotify, requireInteraction, timestamp };
      if (bridge.send({ type: 'raised', key, scope, ...alert })) keep(key, entry);
      else entry.show?.();
    },
  };

  bridge.listen(({ type, key, copy }) => {
    if (copy && desk.adopt) keep(key, desk.adopt(copy, teller(key)));
    return type === 'ping' || !!entries.get(key)?.[type]?.();
  });
  return desk;
}
