import { mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const HEARTBEAT_MS = 1000;
/** A holder that was killed stops touching its lock. */
const ABANDONED_MS = 10 * HEARTBEAT_MS;

/**
 * @param {string} lock
 * @returns {boolean}
 */
function take(lock) {
  const held = statSync(lock, { throwIfNoEntry: false });
  if (held && Date.now() - held.mtimeMs > ABANDONED_MS) rmSync(lock, { recursive: true, force: true });
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EEXIST') return false;
    throw error;
  }
}

/**
 * Does `work` unless it is done. Commands started together wait for one of them to do it.
 * @param {string} lock
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function doOnce(lock, isDone, work) {
  if (isDone()) return;
  mkdirSync(dirname(lock), { recursive: true });
  while (!take(lock)) await sleep(100);
  const heartbeat = setInterval(() => utimesSync(lock, new Date(), new Date()), HEARTBEAT_MS);
  try {
    if (!isDone()) await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(lock, { recursive: true, force: true });
  }
}
