import type { Alert } from './channel.ts';
import { MAX_TEXT } from './messages.ts';

function clip(text: unknown, length: number): string {
  return typeof text === 'string' ? text.slice(0, length).toWellFormed() : '';
}

/** Takes a bounded, well-typed alert from a notification, or from whatever a page claims to be one. */
export function alertOf(source: Partial<Record<keyof Alert, unknown>>): Alert {
  return {
    title: clip(source.title, MAX_TEXT.title),
    body: clip(source.body, MAX_TEXT.body),
    tag: clip(source.tag, MAX_TEXT.tag),
    silent: source.silent === true,
    renotify: source.renotify === true,
    requireInteraction: source.requireInteraction === true,
    timestamp: Number.isSafeInteger(source.timestamp) ? Math.max(source.timestamp as number, -1) : -1,
  };
}

/** Names a persistent notification, for which the browser exposes no id. */
export async function fingerprint(scope: string, { title, body, tag, timestamp }: Alert): Promise<string> {
  const text = new TextEncoder().encode(JSON.stringify([scope, title, body, tag, timestamp]));
  return String(new BigUint64Array(await crypto.subtle.digest('SHA-256', text))[0]);
}
