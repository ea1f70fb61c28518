import { isConnected } from '../../common/content-api.ts';
import { alertOf } from '../alert.ts';
import { channelToHook } from '../channel.ts';
import { MAX_TEXT } from '../messages.ts';
import { watchConsent } from './background.ts';
import { obeyBackground } from './commands.ts';
import { isErrandFrame, runErrand } from './errand.ts';
import { Reader } from './reader.ts';
import { Tickets } from './tickets.ts';

const MAX_KEY_LENGTH = 16;

/** Runs in the isolated world. Everything it hears from the hook may be the page's invention. */
export function installBridge(): void {
  if (globalThis.cufflinkBridgeConnected?.()) return;
  globalThis.cufflinkBridgeConnected = isConnected;
  if (!isSecureContext || origin === 'null') return;
  if (isErrandFrame()) {
    void runErrand();
    return;
  }

  const hook = channelToHook();
  const releaseAll = (): void => tickets?.releaseAll();
  let tickets: Tickets | undefined;
  let reader: Reader | undefined;
  let permission: PermissionStatus | undefined;
  // Until the settings are read, the background decides.
  let allowed = true;

  /** Most frames may not notify, and never get this far. */
  function wake(): Tickets {
    if (tickets) return tickets;
    tickets = new Tickets(hook);
    if (location.protocol.startsWith('http')) reader = new Reader();
    obeyBackground(hook, tickets, reader);
    watchConsent((consent) => {
      allowed = consent;
      reader?.enable(consent);
    });
    return tickets;
  }

  function isWanted(): boolean {
    return (
      allowed && isConnected() && (permission?.state === 'granted' || Notification.permission === 'granted')
    );
  }

  hook.listen((signal) => {
    const { type, key, scope, copy } = (signal ?? {}) as Record<string, unknown>;
    if (type === 'wanted') return isWanted();
    if (typeof key !== 'string' || key.length > MAX_KEY_LENGTH) return false;
    if (type === 'raised' && isWanted()) {
      // Added each time, since `document.open()` removes it.
      addEventListener('pagehide', releaseAll);
      const registration = typeof scope === 'string' ? scope.slice(0, MAX_TEXT.tag) : null;
      if (registration !== null) reader?.lookAway();
      return wake().raise(key, registration, alertOf(signal as object));
    }
    if (type === 'held') tickets?.share(key, copy);
    if (type === 'displayed' || type === 'failed') tickets?.displayed(key, type === 'displayed');
    if (type === 'clicked' || type === 'dismissed' || type === 'closed') tickets?.happened(key, type);
    return false;
  });

  // Unlike `Notification.permission`, this does not block the page while the browser answers.
  navigator.permissions.query({ name: 'notifications' }).then(
    (status) => {
      permission = status;
      const wakeIfGranted = (): unknown => status.state === 'granted' && isConnected() && wake();
      status.onchange = wakeIfGranted;
      wakeIfGranted();
    },
    () => {},
  );
}
