import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { listen } from '../../../cli/local/listen.ts';
import { packageDir, RELAY_CONFIG, RELAY_DIR } from '../../../cli/paths.ts';
import { randomToken } from '../../../shared/protocol/tokens.ts';
import { relayClient } from '../../worker/support/client.ts';
import { startServer } from './server.ts';

const ACCESS_KEY = randomToken(32);

/** Every outbound request of the Worker goes to `pushAddress`, whatever host it names. */
function configuration(address: string, pushAddress: string, storage: string, modules: string[]) {
  const { compatibility_date } = JSON.parse(readFileSync(RELAY_CONFIG, 'utf8'));
  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  sockets = [(name = "http", address = "${address}", http = (), service = "relay")],
  services = [
    (name = "push", external = (address = "${pushAddress}", http = ())),
    (name = "disk", disk = (path = "${storage}", writable = true)),
    (name = "relay", worker = (
      modules = [${modules.map((name) => `(name = "${name}", esModule = embed "${name}")`)}],
      compatibilityDate = "${compatibility_date}",
      globalOutbound = "push",
      durableObjectStorage = (localDisk = "disk"),
      durableObjectNamespaces = [
        (className = "Inbox", uniqueKey = "inbox", enableSql = true),
        (className = "Mailbox", uniqueKey = "mailbox", enableSql = true),
      ],
      bindings = [
        (name = "INBOX", durableObjectNamespace = "Inbox"),
        (name = "MAILBOX", durableObjectNamespace = "Mailbox"),
        (name = "ACCESS_KEY", text = "${ACCESS_KEY}"),
      ],
    )),
  ],
);`;
}

/**
 * The built relay in plain workerd, storing to disk. Miniflare would put its own proxies in the path,
 * which a deployed relay does not have. `wrapper` is a module to run in front of the relay.
 */
export async function startRelay(
  scratch: string,
  onPush: (path: string, body: Buffer) => void,
  wrapper?: string,
) {
  const directory = mkdtempSync(join(scratch, 'relay-'));
  const [storage, configFile] = [join(directory, 'storage'), join(directory, 'config.capnp')];
  mkdirSync(storage);
  cpSync(join(RELAY_DIR, 'index.js'), join(directory, 'relay.js'));
  if (wrapper) cpSync(wrapper, join(directory, 'wrapper.js'));
  const modules = wrapper ? ['wrapper.js', 'relay.js'] : ['relay.js'];

  const pushService = await listen(
    createServer({ keepAliveTimeout: 0 }, async (request, response) => {
      onPush(request.url, await buffer(request));
      response.writeHead(201, { 'Content-Length': 0 }).end();
    }),
  );
  const { default: workerd } = await import(join(packageDir('workerd'), 'lib/main.js'));
  const server = await startServer(workerd.default, (address) => {
    writeFileSync(configFile, configuration(address, `127.0.0.1:${pushService.port}`, storage, modules));
    return ['serve', configFile];
  });

  async function call(method, path, token, body) {
    // Each pairing stands for a user at an address of their own.
    const headers = token && !path.includes('/mailboxes/') ? {} : { 'CF-Connecting-IP': randomToken(6) };
    if (token) headers.Authorization = `Bearer ${token}`;
    const { status, text } = await server.send(method, path, headers, JSON.stringify(body));
    return { status, body: text ? JSON.parse(text) : null };
  }

  return {
    ...server,
    ...relayClient(call, ACCESS_KEY),
    call,
    async stop() {
      await server.stop();
      await pushService.close();
    },
  };
}
