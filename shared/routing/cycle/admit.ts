import type { Notice } from '../life.ts';
import { maskOneTimeCodes } from '../one-time-code.ts';

/** Characters kept of a title, a body and a tag. The banner on the desktop is never shortened. */
const MAX_TITLE = 500;
const MAX_BODY = 4000;
const MAX_TAG = 500;

/** A notice as it may be scored, stored and pushed. */
export function admit(caught: Notice): { notice: Notice; hasCode: boolean } {
  const text = {
    title: caught.title.slice(0, MAX_TITLE).toWellFormed(),
    body: caught.body.slice(0, MAX_BODY).toWellFormed(),
    tag: caught.tag.slice(0, MAX_TAG),
  };
  const masked = maskOneTimeCodes(text);
  return { notice: { ...caught, ...(masked ?? text) }, hasCode: masked !== null };
}

export function priorityOf({ requireInteraction, renotify, silent }: Notice): number {
  if (requireInteraction) return 2;
  if (renotify) return 1;
  return silent ? -1 : 0;
}
