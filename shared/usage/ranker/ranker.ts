import type { Guess } from '../report-types.ts';
import { GUESSES, type Visit } from '../visits.ts';
import { Candidates } from './features.ts';
import { Scorer, type ScorerState, untrainedScorer } from './scorer.ts';
import { emptyTrail, extend, type Trail } from './trail.ts';

export interface RankerState {
  trail: Trail;
  scorer: ScorerState;
}

/**
 * Ranks the apps that the user may switch to next, and learns from each switch as it happens.
 *
 * @example for (const visit of visits) ranker.observe(visit); ranker.ranking(); // [{ app, probability }, …]
 */
export class Ranker {
  readonly state: RankerState;
  readonly #candidates = new Candidates();
  readonly #scorer: Scorer;
  #probabilities: Float64Array | undefined;

  constructor(state: RankerState = { trail: emptyTrail(), scorer: untrainedScorer() }) {
    this.state = state;
    this.#scorer = new Scorer(state.scorer);
  }

  /** The app in front, and when it came there. */
  get current(): { app: string; at: number } | null {
    const { names, apps, times, length } = this.state.trail;
    return length > 0 ? { app: names[apps[length - 1]!]!, at: times[length - 1]! } : null;
  }

  /** A visit to the app already in front changes nothing. */
  observe(visit: Visit): void {
    if (visit.app === this.current?.app) return;
    const { trail } = this.state;
    if (trail.recent.length > 1) {
      const probabilities = this.#predict();
      const chosen = this.#candidates.apps.findIndex((id) => trail.names[id] === visit.app);
      this.#scorer.learn(this.#candidates.rows, probabilities, chosen);
    }
    extend(trail, visit);
    this.#probabilities = undefined;
  }

  /** Best first. What the probabilities leave of 1 is the chance of some other app. */
  ranking(): Guess[] {
    const { names, recent } = this.state.trail;
    if (recent.length < 2) return [];
    const probabilities = this.#predict();
    return this.#candidates.apps
      .map((id, row) => ({ app: names[id]!, probability: probabilities[row]! }))
      .sort((a, b) => b.probability - a.probability);
  }

  guesses(): string[] {
    return this.ranking()
      .slice(0, GUESSES)
      .map(({ app }) => app);
  }

  #predict(): Float64Array {
    if (!this.#probabilities) {
      this.#candidates.read(this.state.trail);
      this.#probabilities = this.#scorer.score(this.#candidates.rows, this.#candidates.apps.length);
    }
    return this.#probabilities;
  }
}
