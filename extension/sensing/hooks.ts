import type { Presence } from '../../shared/routing/presence.ts';
import type { Span } from '../../shared/sensing/spans.ts';

/** How the usage models follow the history and serve routing. All of it runs in the worker. */
export interface UsageHooks {
  /** A span has begun and is stored. It repeats the last app after an absence or a change of state. */
  spanBegan(span: Span): void;
  presenceChanged(presence: Presence): void;
  /** One site's spans are gone, or with null all of them. The erasure waits for this. */
  erased(site: string | null): Promise<void>;
  /** On the path of every notification. A slow answer or a failure counts as null. */
  nextRank(site: string): Promise<number | null>;
}

export const usageHooks: Partial<UsageHooks> = {};

/** Call it in the worker's first turn. */
export function setUsageHooks(hooks: Partial<UsageHooks>): void {
  Object.assign(usageHooks, hooks);
}
