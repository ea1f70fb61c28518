// Runs in workerd in place of the relay, as it is, so it holds no type annotations. It does the least
// that any durable relay must: one outbound request and one synced row, with no token and no encryption.
import { DurableObject } from 'cloudflare:workers';

export { Mailbox } from 'relay.js';

export class Inbox extends DurableObject {
  async send(message) {
    await fetch('https://push.example/', { method: 'POST', body: message });
    this.ctx.storage.kv.put(message.slice(0, 16), Date.now());
  }
}

export default {
  async fetch(request, env) {
    if (request.method === 'POST') await env.INBOX.getByName(request.url).send(await request.text());
    return new Response();
  },
};
