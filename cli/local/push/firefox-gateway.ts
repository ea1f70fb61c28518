import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { listen } from '../listen.ts';
import type { PushService } from './service.ts';

/** The relay sends only to real push hosts. Its requests are caught before they leave the machine. */
const ENDPOINT = 'https://updates.push.services.mozilla.com/wpush/v2/';

export interface FirefoxGateway {
  /** These point Firefox here instead of at Mozilla, and every other request at a dead end. */
  preferences: Record<string, unknown>;
  close(): Promise<void>;
}

interface Request {
  messageType?: 'hello' | 'register' | 'unregister' | 'ack';
  channelID: string;
  /** The VAPID key. */
  key: string;
}

/** Connects one Firefox profile to the push service. */
export async function startFirefoxGateway(service: PushService): Promise<FirefoxGateway> {
  const uaid = randomUUID().replaceAll('-', '');
  const tokens = new Map<string, string>();
  let connection: WebSocket | undefined;

  function send(message: object): boolean {
    connection?.send(JSON.stringify(message));
    return connection !== undefined;
  }

  function answer({ messageType, channelID, key }: Request): void {
    const done = { messageType, channelID, status: 200 };
    if (messageType === 'hello') {
      send({ ...done, uaid, use_webpush: true });
      service.flush();
    } else if (messageType === 'register') {
      const token = service.subscribe({
        vapidKey: key.replace(/=+$/, ''),
        deliver: ({ id, body }) =>
          send({
            messageType: 'notification',
            channelID,
            version: id,
            data: Buffer.from(body).toString('base64url'),
            headers: { encoding: 'aes128gcm' },
          }),
      });
      tokens.set(channelID, token);
      send({ ...done, pushEndpoint: ENDPOINT + token });
    } else if (messageType === 'unregister') {
      service.unsubscribe(tokens.get(channelID) ?? '');
      send(done);
    }
  }

  const server = createServer((_request, response) => response.writeHead(502).end());
  new WebSocketServer({ server }).on('connection', (socket) => {
    connection = socket;
    socket.on('message', (data) => answer(JSON.parse(String(data))));
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      if (connection === socket) connection = undefined;
    });
  });
  const { port, close } = await listen(server);

  return {
    preferences: {
      'dom.push.serverURL': `ws://127.0.0.1:${port}/`,
      'dom.push.testing.allowInsecureServerURL': true,
      'dom.push.connection.enabled': true,
      'network.manage-offline-status': false,
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': port,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'network.dns.disablePrefetch': true,
      'network.trr.mode': 5,
    },
    close,
  };
}
