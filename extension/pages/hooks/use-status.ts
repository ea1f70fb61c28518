import { background, type Status } from '../../messaging/commands.ts';
import { type Loading, useLoad } from './use-load.ts';

/** Presence, devices and the unseen count, kept current. */
export function useStatus(): Loading<Status> {
  return useLoad(() => background.status(), ['status', 'devices', 'settings']);
}
