import type { DayScores, DayTests, SiteProgress } from '../../shared/learning/insights.ts';
import { remote } from '../messaging/rpc.ts';

/** What the models have learned, for pages to draw. Ask again when the `model` topic is announced. */
export interface ModelInsights {
  /** The last 180 days with labels, oldest first. Each model predicted each label before learning it. */
  scoresByDay(): Promise<DayScores[]>;
  /** The chi-square tests in force on those days. */
  testsByDay(): Promise<DayTests[]>;
  /** Sites with at least one label, those with most first. */
  siteProgress(): Promise<SiteProgress[]>;
}

export const modelInsights: ModelInsights = remote<ModelInsights>('model');
