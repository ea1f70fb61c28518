import { type Acquaintance, opened, type Run } from './acquaintance.ts';
import { type Example, localHour, weekday } from './example.ts';
import { type Feature, HOURS_PER_BIN } from './features.ts';
import type { Activity } from './observation.ts';

/** Something that can move a prediction: one of the paper's features, or an input that only WTOL+ has. */
export type Cause =
  Feature | 'habit' | 'lately' | 'conversation' | 'pace' | 'site_pace' | 'wtol' | 'visible' | 'next_rank';

/** What each cause added to the log-odds of the desktop. */
export type Influences = Map<Cause, number>;

const MOST_CAUSES = 3;
/** In log-odds: about two points of probability. */
const NOTICEABLE = 0.08;
const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const ACTIVITIES: Record<Activity, string> = {
  still: 'while you are not typing or pointing',
  pointing: 'while you are using the pointer',
  typing: 'while you are typing',
  media: 'while something is playing',
  call: 'during a call',
};
const PRIORITIES = [
  'when they are silent',
  'of ordinary priority',
  'that alert again',
  'that stay on screen',
];

/** The causes that pushed hardest in the direction the prediction went, as sentences. */
export function explain(
  example: Example,
  influences: Influences,
  toDesktop: boolean,
  known: Acquaintance,
): string[] {
  const sign = toDesktop ? 1 : -1;
  const sentences = [...influences]
    .filter(([, influence]) => influence * sign >= NOTICEABLE)
    .sort((a, b) => (b[1] - a[1]) * sign)
    .flatMap(([cause]) => sentence(cause, example, toDesktop, known) ?? []);
  if (sentences.length > 0) return sentences.slice(0, MOST_CAUSES);
  return [
    known.sites.has(example.site)
      ? 'Nothing points clearly either way'
      : 'Nothing learned about this site yet',
  ];
}

function sentence(cause: Cause, example: Example, toDesktop: boolean, known: Acquaintance): string | null {
  const tendency = (when: string): string => `You open ${toDesktop ? 'more' : 'fewer'} notifications ${when}`;
  switch (cause) {
    case 'title':
      return record(known.senders.get(example.sender)?.run, toDesktop, 'sender');
    case 'site':
      return record(known.sites.get(example.site)?.run, toDesktop, 'site');
    case 'habit':
      return `You tend to ${toDesktop ? 'open' : 'dismiss'} notifications in general`;
    case 'lately':
      return tendency('than usual at the moment');
    case 'conversation':
      return `You have been ${toDesktop ? 'opening' : 'dismissing'} ones like this lately`;
    case 'pace':
      return tendency((example.sinceAny ?? Infinity) < 300 ? 'that closely follow another' : 'after a lull');
    case 'site_pace':
      return tendency(
        `from this site ${(example.sinceSite ?? Infinity) < 300 ? 'when they come in a burst' : 'after a lull'}`,
      );
    case 'wtol':
      return null;
    case 'time_of_day': {
      const from = Math.floor(localHour(example) / HOURS_PER_BIN) * HOURS_PER_BIN;
      return tendency(`between ${from}:00 and ${from + HOURS_PER_BIN}:00`);
    }
    case 'day_of_week':
      return tendency(`on ${WEEKDAYS[weekday(example)]}s`);
    case 'recent_use':
      return tendency(
        example.recentUse ? 'while you are using the computer' : 'after a minute without input',
      );
    case 'proximity':
      return tendency(example.proximity ? 'while you are at the computer' : 'that come while you are away');
    case 'priority':
      return tendency(PRIORITIES[example.priority + 1] ?? 'of this priority');
    case 'activity':
      return tendency(ACTIVITIES[example.activity]);
    case 'interactive':
      return tendency(
        example.interactive ? 'while the browser is in focus' : 'while you are outside the browser',
      );
    case 'seen_at_once':
      return tendency(`that come while you are ${example.seenAtOnce ? 'active' : 'idle'}`);
    case 'visible':
      return tendency(`when their site is ${example.visible ? 'on' : 'off'} screen`);
    case 'next_rank':
      if (toDesktop && example.nextRank === 1) return 'You usually go there next';
      return tendency(
        `from a site you are ${(example.nextRank ?? Infinity) <= 3 ? 'likely' : 'unlikely'} to visit next`,
      );
  }
}

/** Null when the labels themselves give no support, since the sentence would then argue the other way. */
export function record(run: Run | undefined, toDesktop: boolean, from: 'sender' | 'site'): string | null {
  if (!run) return null;
  const times = toDesktop ? opened(run) : run.length - opened(run);
  if (times * 3 < run.length) return null;
  const which = run.length === 1 ? 'the last one' : `${times} of the last ${run.length}`;
  return `You ${toDesktop ? 'opened' : 'dismissed'} ${which} from this ${from}`;
}
