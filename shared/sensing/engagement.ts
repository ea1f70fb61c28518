/** What keeps a user at the screen without any input. */
export interface Engagement {
  call: boolean;
  sharing: boolean;
  video: boolean;
}

export const UNENGAGED: Engagement = { call: false, sharing: false, video: false };

export function sameEngagement(a: Engagement, b: Engagement): boolean {
  return a.call === b.call && a.sharing === b.sharing && a.video === b.video;
}
