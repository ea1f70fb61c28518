import { arrive, noArrivals, senderKeys } from '../../../shared/learning/arrivals.ts';
import { exampleOf, type TrainingRow } from '../../../shared/learning/example.ts';
import type { Lesson, Observation, Score } from '../../../shared/learning/observation.ts';
import { Profile } from '../../../shared/learning/profile.ts';
import { type Life, observationOf } from '../../../shared/routing/life.ts';
import type { Settings } from '../../../shared/routing/settings.ts';

/** The extension's learner without its database. */
export class TaughtModel {
  readonly rows = new Map<string, TrainingRow>();
  private readonly arrivals = noArrivals();
  private profile = new Profile();

  score(seen: Observation, model: Settings['model']): Score {
    const keys = senderKeys(seen.site, seen.title);
    const arrival = arrive(this.arrivals, seen, keys.numbered);
    return { ...this.profile.score(exampleOf(seen, keys.sender, arrival), model), arrival };
  }

  teach(life: Life, lesson: Lesson | null): void {
    if (this.rows.delete(life.id)) {
      this.profile = new Profile();
      for (const row of this.rows.values()) this.profile.learn(row);
    }
    if (!lesson || !life.score) return;
    const { sender, arrival } = life.score;
    const row = { id: life.id, example: exampleOf(observationOf(life, ''), sender, arrival), ...lesson };
    this.rows.set(row.id, row);
    this.profile.learn(row);
  }
}
