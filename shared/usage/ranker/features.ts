import { SECOND } from '../../time.ts';
import { greatest } from '../visits.ts';
import { DEEPEST, TRAIL_LENGTH, type Trail } from './trail.ts';

/** Each tally counts where the user went in past situations that resemble this one in some way. */
const [LATELY, THIS_SITTING, EVER, THIS_HOUR] = [0, 1, 2, 3];
const [AFTER_ONE_LAST, AFTER_ONE_LATELY, AFTER_ONE, AFTER_ONE_AND_STAY] = [4, 5, 6, 7];
const [AFTER_TWO_LATELY, AFTER_TWO, AFTER_THREE, AFTER_PREVIOUS, SOON_AFTER, JUST_BEFORE] = [
  8, 9, 10, 11, 12, 13,
];
/** These count how far back the user went, whatever app was there. */
const [DEPTH_FROM_APP, DEPTH_FROM_APP_AND_STAY, DEPTH_AFTER_MOVES] = [14, 15, 16];
const TALLIES = 17;
/** These are also given as counts, since a share does not tell how much it rests on. */
const EVIDENCE = [AFTER_ONE, AFTER_TWO, EVER];
/** The most recent apps each have a feature of their own. */
const NEAREST = 4;

/** A row begins with each tally as a share and as its logarithm. */
export const TALLY_FEATURES: number = 2 * TALLIES;
export const FEATURES: number = TALLY_FEATURES + NEAREST + 14;
export const MAX_CANDIDATES = 32;
/** These many recent apps are always candidates. The rest are chosen by their tallies. */
const ALWAYS = 12;

const fading = (weight: (age: number) => number): Float64Array =>
  Float64Array.from({ length: TRAIL_LENGTH + 1 }, (_, age) => weight(age));

/** Reads a trail into one row of features for each app that might come next. Reuses its buffers. */
export class Candidates {
  /** Their numbers in the trail. */
  apps: number[] = [];
  readonly rows: Float64Array = new Float64Array(MAX_CANDIDATES * FEATURES);
  readonly #tallies = new Float64Array((TRAIL_LENGTH + DEEPEST) * TALLIES);
  readonly #totals = new Float64Array(TALLIES);
  readonly #lastSeen = new Uint16Array(TRAIL_LENGTH);
  readonly #fast = fading((age) => (age < 200 ? Math.exp(-age / 10) : 0));
  readonly #medium = fading((age) => Math.exp(-age / 100));
  readonly #slow = fading((age) => (1 + age / 100) ** -0.6);

  read(trail: Trail): void {
    this.#tally(trail);
    const { recent } = trail;
    const promise = (id: number): number =>
      this.#share(id, AFTER_ONE) + this.#share(id, EVER) + this.#share(id, THIS_SITTING);
    const older = greatest(
      recent.slice(ALWAYS + 1).map((id) => [id, promise(id)]),
      MAX_CANDIDATES - ALWAYS,
    );
    this.apps = [...recent.slice(1, ALWAYS + 1), ...older];
    for (const [index, id] of this.apps.entries()) this.#describe(trail, id, index * FEATURES);
  }

  #share(key: number, tally: number): number {
    return this.#tallies[key * TALLIES + tally]! / (this.#totals[tally]! + 0.5);
  }

  #tally({ names, length, apps, hours, depths, stays }: Trail): void {
    const keys = Math.max(names.length, DEEPEST + 1);
    const tallies = this.#tallies.fill(0, 0, keys * TALLIES);
    const [fast, medium, slow] = [this.#fast, this.#medium, this.#slow];
    const last = length - 1;
    const [current, previous, third] = [apps[last], apps[last - 1], apps[last - 2]];
    const [hour, stay, depth] = [hours[last]!, stays[last], depths[last]];
    let [afterOne, afterTwo] = [0, 0];

    for (let index = last; index >= 0; index--) {
      const age = last - index;
      const weight = slow[age]!;
      const app = apps[index]! * TALLIES;
      tallies[app + LATELY]! += fast[age]!;
      tallies[app + THIS_SITTING]! += medium[age]!;
      tallies[app + EVER]! += weight;
      const apart = Math.abs(hours[index]! - hour);
      if (apart <= 1 || apart === 23) tallies[app + THIS_HOUR]! += weight;
      if (age > 0 && apps[index + 1] === current) tallies[app + JUST_BEFORE]! += weight;
      if (index < 3) continue;

      const move = depths[index]! * TALLIES;
      const twoBack = apps[index - 2];
      const sameStay = stays[index - 1] === stay;
      if (twoBack === previous) tallies[app + AFTER_PREVIOUS]! += weight;
      if (twoBack === current || apps[index - 3] === current) tallies[app + SOON_AFTER]! += weight;
      if (sameStay && depths[index - 1] === depth) tallies[move + DEPTH_AFTER_MOVES]! += weight;
      if (apps[index - 1] !== current) continue;

      tallies[app + AFTER_ONE_LAST]! += fast[Math.min(5 * afterOne, TRAIL_LENGTH)]!;
      tallies[app + AFTER_ONE_LATELY]! += fast[afterOne++]!;
      tallies[app + AFTER_ONE]! += weight;
      tallies[move + DEPTH_FROM_APP]! += weight;
      if (sameStay) {
        tallies[app + AFTER_ONE_AND_STAY]! += weight;
        tallies[move + DEPTH_FROM_APP_AND_STAY]! += weight;
      }
      if (twoBack !== previous) continue;
      tallies[app + AFTER_TWO_LATELY]! += fast[Math.min(2 * afterTwo++, TRAIL_LENGTH)]!;
      tallies[app + AFTER_TWO]! += weight;
      if (apps[index - 3] === third) tallies[app + AFTER_THREE]! += weight;
    }

    for (let index = 0; index < length; index++) this.#lastSeen[apps[index]!] = index;
    const totals = this.#totals.fill(0);
    for (let key = 0; key < keys; key++) {
      for (let tally = 0; tally < TALLIES; tally++) totals[tally]! += tallies[key * TALLIES + tally]!;
    }
  }

  /** Each feature is scaled to about one unit, so that one learning rate suits them all. */
  #describe({ recent, times, length, depths }: Trail, id: number, start: number): void {
    const { rows } = this;
    const depth = recent.indexOf(id);
    let column = start;
    for (let tally = 0; tally < TALLIES; tally++) {
      const share = this.#share(tally < DEPTH_FROM_APP ? id : Math.min(depth, DEEPEST), tally);
      rows[column++] = share;
      rows[column++] = Math.log(share + 0.005) / 4 + 1;
    }
    for (let near = 1; near <= NEAREST; near++) rows[column++] = Number(depth === near);
    const seen = this.#lastSeen[id]!;
    const logSeconds = (from: number, to: number): number =>
      Math.log1p(Math.max(0, times[to]! - times[from]!) / SECOND) / 4 - 1;
    const absence = logSeconds(seen + 1, length - 1);
    rows[column++] = Math.log(depth) / 2 - 1;
    rows[column++] = Math.log(length - 1 - seen) / 3 - 1;
    rows[column++] = absence;
    rows[column++] = logSeconds(seen, seen + 1);
    rows[column++] = depth === 1 ? logSeconds(seen, seen + 1) : 0;
    for (const tally of EVIDENCE) rows[column++] = Math.log1p(this.#tallies[id * TALLIES + tally]!) / 2;
    // These are equal for all candidates. They let the network trust a tally more in one situation than another.
    rows[column++] = Number(depths[length - 1] === 1);
    rows[column++] = logSeconds(length - 2, length - 1);
    rows[column++] = Math.log1p(this.#totals[AFTER_ONE]!) / 3;
    rows[column++] = Math.log1p(this.#totals[AFTER_TWO]!) / 3;
    rows[column++] = 2 * this.#share(recent[0]!, THIS_SITTING);
    rows[column++] = 1;
  }
}
