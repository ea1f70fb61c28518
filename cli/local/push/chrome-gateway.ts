import { hash, X509Certificate } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { createServer as createTlsServer, type TLSSocket } from 'node:tls';
import { generate } from 'selfsigned';
import { listen } from '../listen.ts';
import { CHECK_IN_REPLY, dataFrame, serveMcs } from './mcs.ts';
import type { PushService } from './service.ts';

export interface ChromeGateway {
  /** These point Chrome here instead of at Google. */
  flags: string[];
  close(): Promise<void>;
}

/** Connects one Chrome profile to the push service. */
export async function startChromeGateway(service: PushService): Promise<ChromeGateway> {
  let connection: TLSSocket | undefined;
  const tokens = new Map<string, string>();

  function register(form: URLSearchParams): string {
    const [app = '', sender = '', subtype = ''] = ['app', 'sender', 'X-subtype'].map(
      (name) => form.get(name) ?? '',
    );
    const earlier = tokens.get(subtype);
    if (form.has('delete')) {
      if (earlier) service.unsubscribe(earlier);
      tokens.delete(subtype);
      return `token=${earlier}`;
    }
    const token =
      earlier ??
      service.subscribe({
        vapidKey: sender.replace(/=+$/, ''),
        deliver: ({ id, body }) => {
          if (!connection?.writable) return false;
          connection.write(dataFrame({ app, sender, subtype }, id, body));
          return true;
        },
      });
    tokens.set(subtype, token);
    return `token=${token}`;
  }

  const http = await listen(
    createServer(async (request, response) => {
      const body = await text(request).catch(() => '');
      response.end(request.url === '/checkin' ? CHECK_IN_REPLY : register(new URLSearchParams(body)));
    }),
  );

  const { cert, private: key } = await generate(undefined, { keyType: 'ec', algorithm: 'sha256' });
  const mcs = await listen(
    createTlsServer({ cert, key, noDelay: true }, (socket) => {
      socket.on('error', () => socket.destroy());
      serveMcs(socket, () => {
        connection = socket;
        service.flush();
      });
    }),
  );

  const publicKey = new X509Certificate(cert).publicKey.export({ type: 'spki', format: 'der' });
  return {
    flags: [
      `--gcm-checkin-url=http://127.0.0.1:${http.port}/checkin`,
      `--gcm-registration-url=http://127.0.0.1:${http.port}/register`,
      `--gcm-mcs-endpoint=https://127.0.0.1:${mcs.port}`,
      `--ignore-certificate-errors-spki-list=${hash('sha256', publicKey, 'base64')}`,
    ],
    close: async () => {
      await Promise.all([http.close(), mcs.close()]);
    },
  };
}
