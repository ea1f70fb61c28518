import { createServer, type RequestListener } from 'node:http';
import { extname } from 'node:path';
import { listen } from '../../cli/local/listen.ts';

/** By path: the text to serve, typed by the path's extension, or a handler. */
export type Routes = Record<string, string | RequestListener>;

export interface Site {
  origin: string;
  /** The paths asked for, in order. */
  requests: string[];
  close(): Promise<void>;
}

const TYPES: Record<string, string> = {
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.txt': 'text/plain',
  '.css': 'text/css',
};

/** A web app on loopback. `host` is `localhost`, `127.0.0.1` or a name such as `chat.localhost`. */
export async function startSite(routes: Routes = {}, host = 'localhost'): Promise<Site> {
  const all: Routes = { '/': '<!doctype html><title>Test site</title>', ...routes };
  const requests: string[] = [];
  const { port, close } = await listen(
    createServer((request, response) => {
      const { pathname } = new URL(request.url ?? '/', 'http://localhost');
      const route = all[pathname];
      requests.push(pathname);
      if (typeof route === 'function') return route(request, response);
      const type = `${TYPES[extname(pathname)] ?? 'text/html'}; charset=utf-8`;
      response.writeHead(route === undefined ? 404 : 200, { 'content-type': type }).end(route ?? 'Not found');
    }),
  );
  return { origin: `http://${host}:${port}`, requests, close };
}
