/** What a banner remembers, in its `data`. */
export interface BannerData {
  /** Keys of the pushes it stands for. */
  pushes: string[];
  /** Keys of the entries it lists, the lead first. */
  entries: string[];
  /** What its buttons act on. */
  target: { senderId: string; itemId: string } | null;
  shownAt: number;
  /** Set on the summary of late pushes once its backlog has buzzed. */
  buzzed?: boolean;
}

/** The text that iOS shows in our place, when the worker fails, has data of another shape. */
export function dataOf({ data }: Pick<Notification, 'data'>): BannerData {
  return { pushes: [], entries: [], target: null, shownAt: 0, ...data };
}

/** Closes the banners that have nothing left to tell. */
export function closeSettled(banners: Notification[], isSettled: (entryKey: string) => boolean): void {
  for (const banner of banners) {
    const { entries } = dataOf(banner);
    if (entries.length > 0 && entries.every(isSettled)) banner.close();
  }
}

/** Opens the inbox at one entry. */
export function inboxLink(entryKey?: string): string {
  return `${location.origin}/${entryKey ? `#entry=${entryKey}` : ''}`;
}
