import { channelToBridge, channelToHook } from '../channel.ts';
import { attributesOf, type Call, rehearse } from './arguments.ts';
import { saved } from './built-ins.ts';
import { openDesk } from './desk.ts';
import { pageNotification } from './page-notification.ts';
import { hookPersistent } from './persistent.ts';
import { allowStandIns } from './stand-in.ts';

/** Runs in the page's own world, before its scripts or, after an install or update, long after them. */
export function installHook(): void {
  if (
    !globalThis.isSecureContext ||
    !globalThis.Notification ||
    channelToHook().send({ type: 'ping', key: '' })
  )
    return;
  const Native = globalThis.Notification as typeof Notification & { maxActions: number };
  const desk = openDesk(channelToBridge());
  const makeStandIn = allowStandIns(Native);
  const describe = (call: Call) => attributesOf(call, Native.maxActions);

  const Hooked: typeof Notification = new saved.Proxy(Native, {
    construct(_native, args, kind) {
      const construct = (converted: unknown[]): object => saved.Reflect.construct(Native, converted, kind);
      if (!desk.wanted()) return construct(args);
      const [call, untouched] = rehearse(args, construct);
      if (!call) return untouched as object;
      let close: () => void;
      const attributes = describe(call);
      const standIn = makeStandIn(attributes, () => close(), kind);
      desk.raise(attributes, null, (tell) => {
        const entry = pageNotification(Native, call, standIn, tell);
        close = entry.close;
        return entry;
      });
      return standIn;
    },
  });
  Native.prototype.constructor = Hooked;
  globalThis.Notification = Hooked;
  if (globalThis.ServiceWorkerRegistration) hookPersistent(desk, makeStandIn, describe);
}
