import type { Context } from '../../shared/learning/observation.ts';
import type { Presence } from '../../shared/routing/presence.ts';

export interface Sensing {
  /** Asks the browser afresh. This is on the path of every notification. */
  read(site: string): Promise<{ presence: Presence; context: Context }>;
  presence(): Promise<Presence>;
  forgetSite(site: string): Promise<void>;
  erase(): Promise<void>;
}

/** Called when `present`, `away`, `sharing` or `frontSite` changes, also across worker restarts. */
export type PresenceListener = (presence: Presence) => void;
