import { Ranker } from '../../shared/usage/ranker/ranker.ts';
import { catchUp } from '../../shared/usage/report.ts';
import { offsetAt } from '../background/clock.ts';
import { readRecord } from './database.ts';
import { inSlices } from './slices.ts';
import { readStays } from './stays.ts';

export interface Followed {
  ranker: Ranker;
  /** The switches that it has learned and its stored copy has not. */
  unsaved: number;
}

/** Brings a ranker up to the end of the usage history: the one given, or else the stored one. */
export async function follow(known?: Followed, signal?: AbortSignal): Promise<Followed> {
  let { ranker, unsaved } = known ?? { ranker: new Ranker(await readRecord('ranker')), unsaved: 0 };
  // After the clock was set back it would wait for a time that it has already seen.
  if ((ranker.current?.at ?? 0) > Date.now()) ranker = new Ranker();
  const stays = await readStays(ranker.current?.at ?? 0);
  unsaved += await inSlices(catchUp(ranker, stays, offsetAt), signal);
  return { ranker, unsaved };
}
