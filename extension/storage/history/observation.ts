import type { Observation } from '../../../shared/learning/observation.ts';
import type { Life } from '../../../shared/routing/life.ts';

export function observationOf({ context, at, utcOffset, site, priority }: Life, title: string): Observation {
  return { ...context, at, utcOffset, site, priority, title };
}
