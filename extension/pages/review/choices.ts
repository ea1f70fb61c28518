import { addDays, parseISO, startOfDay } from 'date-fns';
import type { Route } from '../../../shared/routing/settings.ts';
import type { Filter } from '../../storage/history/search.ts';

export const PERIODS = {
  any: 'Any time',
  today: 'Today',
  week: 'Last 7 days',
  month: 'Last 30 days',
  dates: 'Between dates',
};

/** Choices of the route filter that are no route. */
export const TRAIT_CHOICES = { unseen: 'Hidden and not yet seen', corrected: 'Corrected by you' };

/** The filters as their controls hold them. */
export interface Choices {
  text: string;
  site: string;
  route: Route | keyof typeof TRAIT_CHOICES | '';
  period: keyof typeof PERIODS;
  /** Local dates as YYYY-MM-DD, both included; empty leaves that end open. */
  first: string;
  last: string;
}

export const NO_CHOICES: Choices = { text: '', site: '', route: '', period: 'any', first: '', last: '' };

export function isFiltered({ text, site, route, period }: Choices): boolean {
  return text.trim() !== '' || site !== '' || route !== '' || period !== 'any';
}

function timesOf({ period, first, last }: Choices, now: number): Pick<Filter, 'from' | 'to'> {
  if (period === 'any') return {};
  if (period !== 'dates') {
    return { from: addDays(startOfDay(now), 1 - { today: 1, week: 7, month: 30 }[period]).getTime() };
  }
  const [from, to] = first && last && last < first ? [last, first] : [first, last];
  return {
    from: from ? parseISO(from).getTime() : undefined,
    to: to ? addDays(parseISO(to), 1).getTime() : undefined,
  };
}

export function filterOf(choices: Choices, now: number): Filter {
  const { text, site, route } = choices;
  const kind = route === 'unseen' || route === 'corrected' ? { trait: route } : { route: route || undefined };
  return { text, site, ...kind, ...timesOf(choices, now) };
}
