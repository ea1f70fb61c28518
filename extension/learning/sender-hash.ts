import { type SenderKeys, senderKeys } from '../../shared/learning/arrivals.ts';

const HASH_LETTERS = 14;

/** Lower-case letters only, so that a hash exported as a title survives the normalising of titles. */
async function hash(salt: string, text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(`${salt}\n${text}`));
  return String.fromCharCode(...new Uint8Array(digest, 0, HASH_LETTERS).map((byte) => 97 + (byte % 26)));
}

export async function hashedKeys(salt: string, site: string, title: string): Promise<SenderKeys> {
  const keys = senderKeys(site, title);
  const [sender, numbered] = await Promise.all([
    hash(salt, keys.sender),
    keys.numbered && hash(salt, keys.numbered),
  ]);
  return { sender, numbered };
}
