import { DAY, MINUTE } from '../time.ts';
import type { TermName } from './terms.ts';

const YEAR = 365 * DAY;

export interface ExpertSettings {
  /** How strongly uncertainty pulls a prediction toward one half. π/8 is the textbook value. */
  caution: number;
  /** The terms it uses. The mean, 0 unless given, is what it believes before any label. */
  priors: Partial<Record<TermName, [variance: number, memoryMs: number, mean?: number]>>;
}

/** Two views of what decides a person's response. Each person's own labels set the mix. */
export const EXPERTS: ExpertSettings[] = [
  // Who is writing and what the person is doing, with tastes that shift within weeks.
  {
    caution: 0.39,
    priors: {
      bias: [0.6, 200 * DAY],
      mood: [0.2, 20 * MINUTE],
      wtol: [0.002, 60 * DAY, 0.03],
      timeOfDay: [0.2, YEAR],
      weekend: [0.4, 10 * YEAR],
      recentUse: [0.5, 10 * YEAR],
      proximity: [0.5, 10 * YEAR],
      interactive: [0.5, 10 * YEAR],
      seenAtOnce: [0.5, 10 * YEAR],
      activity: [0.1, 10 * YEAR],
      visible: [0.5, YEAR],
      nextUp: [0.5, YEAR],
      site: [0.5, 20 * DAY],
      siteSpell: [0.8, 30 * MINUTE],
      siteDaySine: [0.3, YEAR],
      siteDayCosine: [0.3, YEAR],
      siteTimeOfDay: [0.07, YEAR],
      siteWeekend: [0.07, YEAR],
      siteInteractive: [0.4, YEAR],
      siteActivity: [0.15, YEAR],
      sitePriority: [0.4, 50 * DAY],
      siteNextUp: [0.2, YEAR],
      sender: [0.2, 40 * DAY],
      newNumber: [1.5, 40 * DAY],
      title: [1.5, 40 * DAY],
      conversation: [0.4, 20 * MINUTE],
    },
  },
  // Steady habits per site, and the rhythm of the last few minutes.
  {
    caution: 0.13,
    priors: {
      bias: [0.025, 100 * DAY],
      mood: [0.1, 15 * MINUTE],
      wtol: [0.002, 60 * DAY, 0.03],
      timeOfDay: [0.025, YEAR],
      halfDaySine: [0.04, YEAR],
      halfDayCosine: [0.04, YEAR],
      recentUse: [0.1, 3 * YEAR],
      proximity: [0.1, 3 * YEAR],
      interactive: [0.3, 3 * YEAR],
      seenAtOnce: [0.1, 3 * YEAR],
      visible: [0.5, YEAR],
      nextUp: [0.5, YEAR],
      lull: [0.025, YEAR],
      lullAtSite: [0.025, YEAR],
      justOpened: [0.2, YEAR],
      justOpenedHere: [0.2, YEAR],
      justOpenedInFocus: [0.3, YEAR],
      site: [0.05, YEAR],
      siteDaySine: [0.03, YEAR],
      siteDayCosine: [0.03, YEAR],
      siteWeekend: [0.02, YEAR],
      siteInteractive: [0.5, 2 * YEAR],
      sitePriority: [0.8, 3 * YEAR],
      siteBurst: [0.8, YEAR],
      siteLull: [0.12, 150 * DAY],
      siteBurstInFocus: [2.5, YEAR],
      siteNeglect: [0.05, YEAR],
      siteSequel: [0.3, YEAR],
      sender: [0.02, YEAR],
      newNumber: [1.5, 100 * DAY],
      title: [1.5, 100 * DAY],
      conversation: [0.3, 20 * MINUTE],
    },
  },
];

/** How fast the mix follows whichever expert predicts better, and over how many labels it looks back. */
export const MIXING = { rate: 0.2, memoryLabels: 4000 };
