import { browser } from 'wxt/browser';
import { alertOf } from '../alert.ts';
import { channelToHook } from '../channel.ts';
import { type Command, MAX_TEXT } from '../messages.ts';
import { isConnected, watchConsent } from './background.ts';
import { isErrandFrame, runErrand } from './errand.ts';
import { Reader } from './reader.ts';
import { doJob } from './registrations.ts';
import { Tickets } from './tickets.ts';

const MAX_KEY_LENGTH = 16;

const world = globalThis as { cufflinkBridgeConnected?: () => boolean };

/** Runs in the isolated world. Everything it hears from the hook may be the page's invention. */
export function installBridge(): void {
  if (world.cufflinkBridgeConnected?.()) return;
  world.cufflinkBridgeConnected = isConnected;
  if (!isSecureContext || origin === 'null') return;
  if (isErrandFrame()) {
    void runErrand();
    return;
  }

  const hook = channelToHook();
  const tickets = new Tickets(hook);
  const releaseAll = (): void => tickets.releaseAll();
  let reader: Reader | undefined;
  let awake = false;
  // Until the settings are read, the background decides.
  let allowed = true;

  /** Most frames may not notify, and never get this far. */
  function wake(): void {
    if (awake) return;
    awake = true;
    watchConsent((consent) => {
      allowed = consent;
      if (location.protocol.startsWith('http')) reader ??= new Reader();
      reader?.enable(consent);
    });
  }

  function isWanted(): boolean {
    if (!allowed || !isConnected() || Notification.permission !== 'granted') return false;
    wake();
    return true;
  }

  hook.listen((signal) => {
    const { type, key, scope, copy } = (signal ?? {}) as Record<string, unknown>;
    if (type === 'wanted') return isWanted();
    if (typeof key !== 'string' || key.length > MAX_KEY_LENGTH) return false;
    if (type === 'raised') {
      // Added each time, since `document.open()` removes it.
      addEventListener('pagehide', releaseAll);
      const registration = typeof scope === 'string' ? scope.slice(0, MAX_TEXT.tag) : null;
      if (registration !== null) reader?.lookAway();
      return isWanted() && tickets.raise(key, registration, alertOf(signal as object));
    }
    if (type === 'held') tickets.share(key, copy);
    if (type === 'displayed' || type === 'failed') tickets.displayed(key, type === 'displayed');
    if (type === 'clicked' || type === 'dismissed' || type === 'closed') tickets.happened(key, type);
    return false;
  });

  async function obey(command: Command): Promise<unknown> {
    switch (command.capture) {
      case 'ping':
        return true;
      case 'show':
        // A page that was blocked or frozen hears this late, when the fallback has been shown.
        return Date.now() < command.expiresAt && tickets.show(command.key, command.id);
      case 'click':
        return hook.send({ type: 'click', key: command.key });
      case 'replace':
        return tickets.replace(command);
      case 'mirror':
        return tickets.adopt(command.mirror);
      case 'unlist':
        return tickets.unlist(command.id);
      case 'look-away':
        return reader?.lookAway();
      case 'lead':
        return reader?.lead(command.lead);
      default:
        return doJob(command);
    }
  }

  browser.runtime.onMessage.addListener((command: Command | null, _sender, respond) => {
    if (!command?.capture) return false;
    obey(command).then(respond, () => respond(false));
    return true;
  });

  // Unlike `Notification.permission`, this does not block the page while the browser answers.
  navigator.permissions.query({ name: 'notifications' }).then(
    (permission) => {
      permission.onchange = () => permission.state === 'granted' && wake();
      if (permission.state === 'granted') wake();
    },
    () => {},
  );
}
