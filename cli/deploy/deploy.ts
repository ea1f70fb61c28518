import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatRelayLink } from '../../shared/protocol/relay-link.ts';
import { invocation } from '../invocation.ts';
import { linkFile, newAccessKey, savedLink, saveLink } from './access-key.ts';
import { type RemoteWorker, remoteWorker } from './cloudflare.ts';

export interface DeployOptions {
  name: string;
  newKey?: boolean;
  dryRun?: boolean;
}

const SECRET = 'ACCESS_KEY';

function setNewKey(worker: RemoteWorker, origin: string): void {
  const link = { origin, accessKey: newAccessKey() };
  worker.putSecret(SECRET, link.accessKey);
  console.error(
    '\nPaste this relay link into Cufflink’s set-up. Keep it private: it lets anyone use your relay.',
  );
  // Printed first, so that a full disk cannot lose a key that is already in force.
  console.log(formatRelayLink(link));
  saveLink(link);
  console.error(`A copy is in ${linkFile(origin)}.`);
}

function reportKeptKey(origin: string): void {
  const link = savedLink(origin);
  console.error(`\n${origin} is up to date, with the same access key and pairings.`);
  if (link) {
    console.error('This is its link, unless the key has since been replaced from another computer:');
    console.log(formatRelayLink(link));
  } else {
    console.error(
      `This computer does not have the key. If the link is lost, run: ${invocation('deploy --new-key')}`,
    );
  }
}

function publish(worker: RemoteWorker, { newKey, dryRun }: DeployOptions): void {
  if (dryRun) {
    worker.dryRun();
    return;
  }
  // Until it has a key, a new relay refuses to start any pairing.
  const origin = worker.publish();
  if (newKey || !worker.hasSecret(SECRET)) setNewKey(worker, origin);
  else reportKeptKey(origin);
}

export function deploy(options: DeployOptions): void {
  const workDir = mkdtempSync(join(tmpdir(), 'cufflink-deploy-'));
  try {
    publish(remoteWorker(options.name, workDir), options);
  } finally {
    rmSync(workDir, { recursive: true, force: true });
  }
}
