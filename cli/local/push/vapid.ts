import { createPublicKey, type KeyObject } from 'node:crypto';
import { jwtVerify } from 'jose';

const MAX_LIFETIME_SECONDS = 24 * 60 * 60;

/** `key` is an uncompressed P-256 point in base64url, as browsers take it. */
function importKey(key: string): KeyObject {
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  return createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
}

/** Throws unless the header proves the subscription's key to this endpoint, as RFC 8292 asks. */
export async function verifyVapid(authorization: string, key: string, endpoint: string): Promise<void> {
  const [, token, claimedKey] = /^vapid t=([\w.-]+), ?k=([\w-]+)$/.exec(authorization) ?? [];
  if (!token) throw new Error('there is no VAPID token');
  if (claimedKey !== key) throw new Error('the subscription was made for another key');

  const { payload } = await jwtVerify(token, importKey(key), {
    algorithms: ['ES256'],
    audience: new URL(endpoint).origin,
    requiredClaims: ['exp', 'sub'],
  });
  if (Number(payload.exp) > Date.now() / 1000 + MAX_LIFETIME_SECONDS) {
    throw new Error('the token lasts more than a day');
  }
  // Apple's service refuses these, and the strictest real service is the one to imitate.
  if (!/^(mailto:|https:)/.test(String(payload.sub)) || /localhost/.test(String(payload.sub))) {
    throw new Error('the contact must be a public mailto: or https: address');
  }
}
