import { type Acquaintance, getAcquainted, noAcquaintance, readiness } from './acquaintance.ts';
import type { ChiSquare } from './chi-square.ts';
import { type Classifier, MODELS, type ModelName, perModel } from './classifier.ts';
import { type Counts, noCounts, priorOdds } from './counts.ts';
import { type Example, localDay, type TrainingRow } from './example.ts';
import { explain, type Influences } from './explanation.ts';
import { FEATURES } from './features.ts';
import { type Confusion, noConfusion, tally } from './metrics.ts';
import { NaiveBayes } from './naive-bayes.ts';
import type { Score } from './observation.ts';
import { newWtolPlusState, WtolPlus, type WtolPlusState } from './wtol-plus.ts';

/** Raise this when the state's shape or meaning changes: a stored profile is then rebuilt from its rows. */
export const PROFILE_VERSION = 3;
const CORRECTION_WEIGHT = 3;
/** BL is trained once, on this many days with data. */
export const BATCH_DAYS = 7;
const DAYS_KEPT = 180;
/** How sure a standing correction makes the prediction. */
const CORRECTED = 0.95;

export interface DayRecord {
  day: number;
  /** Each model's predictions for the day's labels, made before it learned them. */
  scores: Record<ModelName, Confusion>;
  /** The chi-square tests in force that day, one per feature. */
  tests: ChiSquare[];
}

/** Plain data, which the structured clone algorithm can store. */
export interface ProfileState {
  version: number;
  batch: Counts;
  plus: WtolPlusState;
  known: Acquaintance;
  daysWithData: number;
  days: DayRecord[];
}

function newState(): ProfileState {
  return {
    version: PROFILE_VERSION,
    batch: noCounts(),
    plus: newWtolPlusState(),
    known: noAcquaintance(),
    daysWithData: 0,
    days: [],
  };
}

/** One person's four models, as the extension runs them. POL and WTOL share the counts inside WTOL+. */
export class Profile {
  readonly state: ProfileState;
  private readonly plus: WtolPlus;
  private readonly models: Record<ModelName, Classifier>;

  constructor(state: ProfileState = newState()) {
    this.state = state;
    this.plus = new WtolPlus(state.plus);
    this.models = {
      bl: new NaiveBayes(state.batch),
      pol: new NaiveBayes(state.plus.wtol.all),
      wtol: this.plus.wtol,
      'wtol-plus': this.plus,
    };
  }

  score(example: Example, model: 'wtol' | 'wtol-plus'): Score {
    const { known } = this.state;
    const sender = known.senders.get(example.sender);
    let pDesktop = this.models[model].predict(example);
    let explanation: string[];
    if (sender?.correction) {
      const { label } = sender.correction;
      pDesktop = label === 'desktop' ? Math.max(pDesktop, CORRECTED) : Math.min(pDesktop, 1 - CORRECTED);
      explanation = [`You said that this sender belongs on the ${label}`];
    } else if (pDesktop < 0.5 && sender?.run.endsWith('dd')) {
      // A hidden sender gets one chance in ten to be clicked: too few to outweigh a long past in good time.
      pDesktop = 0.5;
      explanation = ['You opened the last two from this sender'];
    } else {
      const influences = model === 'wtol' ? this.wtolInfluences(example) : this.plus.influences(example);
      explanation = explain(example, influences, pDesktop >= 0.5, known);
    }
    return {
      pDesktop,
      explanation,
      sender: example.sender,
      firstTime: !sender,
      readiness: readiness(known, example),
    };
  }

  learn(row: TrainingRow): void {
    const { example, label } = row;
    const { state } = this;
    const weight = row.corrected ? CORRECTION_WEIGHT : 1;
    const record = this.recordOf(localDay(example));
    for (const name of MODELS) tally(record.scores[name], this.models[name].predict(example), label);
    if (state.daysWithData <= BATCH_DAYS) this.models.bl.learn(example, label, weight);
    this.plus.learn(example, label, weight);
    if (record === state.days.at(-1)) record.tests = state.plus.wtol.tests;
    getAcquainted(state.known, row);
  }

  private wtolInfluences(example: Example): Influences {
    const contributions = this.plus.wtol.contributions(example);
    const influences: Influences = new Map(FEATURES.map((name, index) => [name, contributions[index] ?? 0]));
    return influences.set('habit', Math.log(priorOdds(this.state.plus.wtol.window)));
  }

  private recordOf(day: number): DayRecord {
    const { days } = this.state;
    const before = days.findLastIndex((record) => record.day <= day);
    if (days[before]?.day === day) return days[before];
    const record = { day, scores: perModel(noConfusion), tests: this.state.plus.wtol.tests };
    days.splice(before + 1, 0, record);
    if (days.length > DAYS_KEPT) days.shift();
    this.state.daysWithData++;
    return record;
  }
}
