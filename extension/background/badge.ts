import { browser } from 'wxt/browser';

export interface BadgeFacts {
  paused: boolean;
  presenting: boolean;
  trouble: boolean;
  unseen: number;
}

const GREY = '#5b6470';
const VIOLET = '#6b3fc9';
const RED = '#b3261e';
const BLUE = '#1f5fbf';

/** The count is what keeps hidden notifications from being lost, so a mode joins it and never replaces it. */
export async function showBadge({ paused, presenting, trouble, unseen }: BadgeFacts): Promise<void> {
  const modes = [
    paused && { mark: 'II', color: GREY, words: 'paused' },
    presenting && { mark: 'P', color: VIOLET, words: 'presenting' },
    trouble && { mark: '!', color: RED, words: 'a phone needs attention' },
  ].filter((mode) => mode !== false);
  const count = unseen === 0 ? '' : unseen > 99 ? '99+' : String(unseen);
  const words = [
    ...modes.map((mode) => mode.words),
    ...(unseen > 0 ? [`${unseen} hidden and not yet seen`] : []),
  ];
  await Promise.all([
    browser.action.setBadgeText({ text: [modes[0]?.mark, count].filter(Boolean).join(' ') }),
    browser.action.setBadgeBackgroundColor({ color: modes[0]?.color ?? BLUE }),
    browser.action.setTitle({ title: words.length > 0 ? `Cufflink: ${words.join(', ')}` : 'Cufflink' }),
  ]);
}
