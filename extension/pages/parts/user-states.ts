import type { UserState } from '../../../shared/routing/settings.ts';

/** Each completes "You are …". */
export const STATE_PHRASES: Record<UserState, string> = {
  still: 'reading',
  pointing: 'using the pointer',
  typing: 'typing',
  media: 'watching a video',
  call: 'in a call',
  sharing: 'sharing the screen',
  away: 'away',
  locked: 'away with the screen locked',
};

export const STATE_NAMES: Record<UserState, string> = {
  still: 'Reading',
  pointing: 'Pointing',
  typing: 'Typing',
  media: 'Watching a video',
  call: 'In a call',
  sharing: 'Sharing the screen',
  away: 'Away, unlocked',
  locked: 'Away, locked',
};
