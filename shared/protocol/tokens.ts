import { base64urlnopad } from '@scure/base';

/** A random name or credential of `bytes` bytes, as base64url. */
export function randomToken(bytes: number): string {
  return base64urlnopad.encode(crypto.getRandomValues(new Uint8Array(bytes)));
}

/** What the relay keeps in place of a token: the base64url SHA-256 of its UTF-8 text. */
export async function hashToken(token: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(token));
  return base64urlnopad.encode(new Uint8Array(digest));
}
