import { STOP_SIGNALS } from '../bootstrap/run.js';

/** Resolves when the user or the system asks this process to stop. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    // The listeners stay, because Ctrl+C arrives twice: from the terminal, and passed on by the bootstrap.
    for (const signal of STOP_SIGNALS) process.on(signal, () => resolve());
  });
}

/** Miniflare exits the process at a signal, which would cut short a program that ends in good order itself. */
export function keepingSignalHandlers<T>(create: () => T): T {
  const handled = STOP_SIGNALS.map((signal) => ({ signal, own: process.listeners(signal) }));
  const created = create();
  for (const { signal, own } of handled.filter(({ own }) => own.length > 0)) {
    for (const added of process.listeners(signal).slice(own.length)) process.off(signal, added);
  }
  return created;
}
