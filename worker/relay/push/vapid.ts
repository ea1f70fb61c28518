import { getVapidHeaders, type VapidKeys } from 'web-push';
import { HOUR, SECOND } from '../../../shared/time.ts';

const LIFETIME = 12 * HOUR;
const RENEW_AFTER = 11 * HOUR;
const LOCAL_HOST = /^[^.]+$|^[\d.]+$|\.(localhost|local|internal|test)\.?$|^localhost\.$/;

export interface VapidToken {
  authorization: string;
  renewAt: number;
}

/** Apple refuses a contact that is not a public name, so a local relay gives a reserved address. */
export function contactFor(relayOrigin: string): string {
  const { hostname } = new URL(relayOrigin);
  return LOCAL_HOST.test(hostname) ? 'mailto:cufflink@example.com' : `https://${hostname}`;
}

export function signVapidToken(keys: VapidKeys, endpoint: string, relayOrigin: string): VapidToken {
  const now = Date.now();
  const { Authorization } = getVapidHeaders(
    new URL(endpoint).origin,
    contactFor(relayOrigin),
    keys.publicKey,
    keys.privateKey,
    'aes128gcm',
    Math.floor((now + LIFETIME) / SECOND),
  );
  return { authorization: Authorization, renewAt: now + RENEW_AFTER };
}
