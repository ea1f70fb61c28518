import type { PushData } from '../../../shared/protocol/wire.ts';

/**
 * Declarative Web Push. iOS shows this text if the receiver's worker fails to replace it, so no push
 * is ever invisible. Other browsers hand the same JSON to the worker.
 */
export function declarativePayload(relayOrigin: string, data: PushData): string {
  return JSON.stringify({
    web_push: 8030,
    // The standard reads `mutable` here, early WebKit inside the notification.
    mutable: true,
    notification: {
      title: 'Cufflink',
      body: 'A notification is waiting on your computer.',
      navigate: `${relayOrigin}/`,
      mutable: true,
      data,
    },
  });
}
