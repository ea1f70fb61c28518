import { randomBytes } from 'node:crypto';

export function newAccessKey(): string {
  return randomBytes(24).toString('base64url');
}
