import { type Alert, type Channel, MAX_REMEMBERED, type Order, type Signal } from '../channel.ts';

export type Tell = (type: Exclude<Signal['type'], 'raised' | 'wanted'>) => void;

/** A notification in the hook's care. Each order returns whether it could be carried out. */
export type Entry = Partial<Record<Order['type'], () => boolean>> & {
  /** Set while `getNotifications()` of that scope must list it. */
  listed?: { scope: string; make(): Notification } | undefined;
};

export interface Desk {
  entries: Map<string, Entry>;
  wanted(): boolean;
  /** Offers a notification to the bridge, and shows it at once if the bridge does not take it. */
  raise(alert: Alert, scope: string | null, makeEntry: (tell: Tell) => Entry): void;
}

export function openDesk(bridge: Channel<Signal, Order>): Desk {
  const entries = new Map<string, Entry>();
  let count = 0;
  bridge.listen((order) => order?.type === 'ping' || !!entries.get(order?.key)?.[order.type]?.());
  return {
    entries,
    wanted: () => bridge.send({ type: 'wanted' }),
    raise({ title, body, tag, silent, renotify, requireInteraction, timestamp }, scope, makeEntry) {
      const key = `${++count}`;
      const entry = makeEntry((type) => bridge.send({ type, key }));
      const alert = { title, body, tag, silent, renotify, requireInteraction, timestamp };
      if (!bridge.send({ type: 'raised', key, scope, ...alert })) {
        entry.show?.();
        return;
      }
      entries.set(key, entry);
      if (entries.size > MAX_REMEMBERED) entries.delete(entries.keys().next().value as string);
    },
  };
}
