import type { browser } from 'wxt/browser';

/** Importing `browser` would build the `runtime` bindings in every frame, and most never use them. */
export const api = (globalThis as unknown as { chrome: typeof browser }).chrome;

/** False once the extension has been updated, disabled or removed, which this script outlives. */
export function isConnected(): boolean {
  return api.runtime?.id !== undefined;
}
