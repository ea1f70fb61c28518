import { add, GUESSES, greatest, type Visit } from './visits.ts';

/** Counts that keep their leaders at hand, so a guess costs the same however many apps there are. */
class Counts {
  readonly of = new Map<string, number>();
  total = 0;
  leaders: string[] = [];

  count(app: string): void {
    add(this.of, app);
    this.total++;
    const contenders = [...new Set([...this.leaders, app])];
    // One spare, since the app in front is never guessed.
    this.leaders = greatest(
      contenders.map((each) => [each, this.of.get(each) ?? 0]),
      GUESSES + 1,
    );
  }
}

/** The paper's HMM. Apps are its states, and the immersive flag is what they emit. */
export class Markov {
  readonly #visits = new Counts();
  readonly #from = new Map<string, Counts>();
  readonly #immersive = new Map<string, number>();
  #current: string | undefined;

  observe({ app, immersive }: Pick<Visit, 'app' | 'immersive'>): void {
    if (this.#current !== undefined) {
      const row = this.#from.get(this.#current) ?? new Counts();
      row.count(app);
      this.#from.set(this.#current, row);
    }
    this.#visits.count(app);
    if (immersive) add(this.#immersive, app);
    this.#current = app;
  }

  /** One cell of the transition matrix. */
  transition(from: string, to: string): number {
    const row = this.#from.get(from);
    return row ? (row.of.get(to) ?? 0) / row.total : 0;
  }

  /** One cell of the emission matrix: the probability that the app is immersive. */
  emission(app: string): number {
    return (this.#immersive.get(app) ?? 0) / (this.#visits.of.get(app) ?? 1);
  }

  switchesFrom(app: string): number {
    return this.#from.get(app)?.total ?? 0;
  }

  mostVisited(count: number): string[] {
    return greatest(this.#visits.of, count);
  }

  /** The likeliest successors. The most visited apps fill the places that the matrix leaves empty. */
  guesses(from: string | undefined = this.#current): string[] {
    if (from === undefined) return [];
    const apps = new Set([...(this.#from.get(from)?.leaders ?? []), ...this.#visits.leaders]);
    return [...apps].filter((app) => app !== from).slice(0, GUESSES);
  }
}

export interface Predictors {
  /** The next app is among the six likeliest. */
  predictor1: number | null;
  /** The chain of likeliest successors, started once, matches the sequence. */
  predictor2: number | null;
  /** As the first, and the likelier emission matches too. Null for a log without the flag. */
  predictor3: number | null;
}

/** The paper's three accuracies on `test`, with the matrices fixed after `training`. */
export function scorePredictors(training: Visit[], test: Visit[]): Predictors {
  const model = new Markov();
  for (const visit of training) model.observe(visit);
  let [listed, chained, emitted] = [0, 0, 0];
  let link = test[0]?.app;
  const later = test.slice(1);
  for (const [index, { app, immersive = false }] of later.entries()) {
    link = model.guesses(link)[0] ?? link;
    if (link === app) chained++;
    if (!model.guesses(test[index]?.app).includes(app)) continue;
    listed++;
    if (model.emission(app) > 0.5 === immersive) emitted++;
  }
  const share = (hits: number): number | null => (later.length > 0 ? hits / later.length : null);
  return {
    predictor1: share(listed),
    predictor2: share(chained),
    predictor3: test.some(({ immersive }) => immersive !== undefined) ? share(emitted) : null,
  };
}
