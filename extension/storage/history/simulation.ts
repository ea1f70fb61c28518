import { remote } from '../../messaging/rpc.ts';
import { database } from './database.ts';

/** A made-up history that fills the pages. It is never taught to the user's model, nor exported. */
export interface Simulation {
  /** Adding it again replaces it. */
  add(): Promise<void>;
  remove(): Promise<void>;
}

export const simulation: Simulation = remote<Simulation>('simulation');

/** When the simulated history was added; null while there is none. */
export async function simulatedAt(): Promise<number | null> {
  return ((await (await database()).get('notes', 'simulatedAt')) as number | undefined) ?? null;
}
