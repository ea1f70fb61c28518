import { createServer, request as forward, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { listen } from '../../cli/local/listen.ts';
import type { PushService } from '../../cli/local/push/service.ts';
import type { LocalRelay } from '../../cli/local/relay.ts';
import { formatRelayLink } from '../../shared/protocol/relay-link.ts';

export interface RelayRequest {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
  /** Absent until it is answered, and for a WebSocket. */
  status?: number;
}

export interface TappedRelay extends LocalRelay {
  /** What a user pastes into the extension. */
  link: string;
  requests: RelayRequest[];
  /** Breaks every open connection, WebSockets included. */
  dropConnections(): void;
}

/** The relay behind a proxy that records each request to it. */
export async function startTappedRelay(push: PushService): Promise<TappedRelay> {
  // Loading Wrangler takes most of a second, which tests without a relay are spared.
  const { startRelay } = await import('../../cli/local/relay.ts');
  const relay = await startRelay(push);
  const upstream = { host: '127.0.0.1', port: Number(new URL(relay.origin).port) };
  const requests: RelayRequest[] = [];

  function record({ method = '', url = '', headers }: IncomingMessage): RelayRequest {
    const entry = { method, url, headers, body: '' };
    requests.push(entry);
    return entry;
  }

  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const entry = record(request);
    const { method, url: path, headers } = entry;
    const onward = forward({ ...upstream, method, path, headers, agent: false }, (answer) => {
      entry.status = answer.statusCode ?? 502;
      if (response.destroyed) return;
      pipeline(answer, response.writeHead(entry.status, answer.headers), () => onward.destroy());
    });
    response.on('close', () => onward.destroy());
    onward.on('error', () => response.destroy());
    request.on('data', (chunk) => {
      entry.body += chunk;
    });
    request.pipe(onward);
  });

  server.on('upgrade', (request, socket) => {
    const { method, url, headers } = record(request);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
    const onward = connect({ ...upstream, noDelay: true });
    onward.write([`${method} ${url} HTTP/1.1`, ...lines, '', ''].join('\r\n'));
    pipeline(socket, onward, socket, () => onward.destroy());
  });

  const tap = await listen(server);
  const origin = `http://127.0.0.1:${tap.port}`;
  return {
    ...relay,
    origin,
    link: formatRelayLink({ ...relay, origin }),
    requests,
    dropConnections: tap.dropConnections,
    close: () => tap.close().then(relay.close),
  };
}
