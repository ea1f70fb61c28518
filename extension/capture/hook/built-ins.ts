import { saveGlobals } from '../../common/save-globals.ts';

/** Taken before the page's scripts run. The hook reaches no global by its bare name. */
export const saved = saveGlobals(
  'AbortSignal',
  'Date',
  'Event',
  'EventTarget',
  'Map',
  'Math',
  'Object',
  'Promise',
  'Proxy',
  'Reflect',
  'Symbol',
  'URL',
  'WeakMap',
);

/** These refuse to be called as methods of another object. */
export const { setTimeout, structuredClone } = globalThis;
