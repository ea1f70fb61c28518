import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { listen } from '../../../cli/local/listen.ts';

/** Runs a server on a free loopback port. Both sides of the comparison are called through this one client. */
export async function startServer(program: string, argumentsFor: (address: string) => string[]) {
  const placeholder = await listen(createServer());
  await placeholder.close();
  const address = `127.0.0.1:${placeholder.port}`;
  const child = spawn(program, argumentsFor(address), { stdio: ['ignore', 'ignore', 'pipe'] });
  const log = text(child.stderr);
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const agent = new Agent({ keepAlive: true, timeout: 4000 });

  async function send(method: string, path: string, headers = {}, body?: string) {
    const [response] = await once(
      request(`http://${address}${path}`, { method, headers, agent }).end(body),
      'response',
    );
    return { status: response.statusCode, text: await text(response) };
  }

  while (!(await send('GET', '/').catch(() => null))) {
    if (child.exitCode !== null) throw new Error(`${program} did not start: ${await log}`);
    await setTimeout(50);
  }
  return {
    address,
    send,
    /** User and system time of all its threads, which Linux counts in hundredths of a second. */
    cpuMs() {
      const fields = readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(' ');
      return (Number(fields[13]) + Number(fields[14])) * 10;
    },
    async stop() {
      process.off('exit', kill);
      agent.destroy();
      kill();
      await once(child, 'exit');
    },
  };
}
