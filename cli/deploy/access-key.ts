import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { formatRelayLink, parseRelayLink, type RelayLink } from '../../shared/protocol/relay-link.ts';
import { CONFIG_DIR } from '../bootstrap/folders.js';

export function newAccessKey(): string {
  return randomBytes(24).toString('base64url');
}

/** Cloudflare never gives a secret back, so the link is kept here, for this user's eyes only. */
export function linkFile(origin: string): string {
  return join(CONFIG_DIR, 'relays', `${new URL(origin).hostname}.txt`);
}

export function saveLink(link: RelayLink): void {
  const file = linkFile(link.origin);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, `${formatRelayLink(link)}\n`, { mode: 0o600 });
}

export function savedLink(origin: string): RelayLink | undefined {
  const file = linkFile(origin);
  if (!existsSync(file)) return undefined;
  try {
    return parseRelayLink(readFileSync(file, 'utf8'));
  } catch (cause) {
    throw new Error(`The relay is published, but ${file} no longer holds its link. Use --new-key.`, {
      cause,
    });
  }
}
