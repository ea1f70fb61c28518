import { api } from '../../common/content-api.ts';
import type { Channel, Order } from '../channel.ts';
import type { Command } from '../messages.ts';
import { ancestors } from './background.ts';
import type { Reader } from './reader.ts';
import { doJob } from './registrations.ts';
import type { Tickets } from './tickets.ts';

/** Under another origin, seeing no service worker may mean that this frame's storage is partitioned. */
async function mayBeCutOff(): Promise<boolean> {
  if (ancestors().every((ancestor) => ancestor === origin)) return false;
  return (await navigator.serviceWorker.getRegistrations()).length === 0;
}

/** Carries out the background's commands. A frame with no address of its own has no reader. */
export function obeyBackground(hook: Channel<Order, unknown>, tickets: Tickets, reader?: Reader): void {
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
        if (command.lead && (await mayBeCutOff())) return false;
        return reader?.lead(command.lead) ?? false;
      default:
        return !(await mayBeCutOff()) && doJob(command);
    }
  }

  api.runtime.onMessage.addListener((command: Command | null, _sender, respond) => {
    if (!command?.capture) return false;
    obey(command).then(respond, () => respond(false));
    return true;
  });
}
