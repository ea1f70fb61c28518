import type { Example } from './example.ts';
import type { Label } from './observation.ts';

export const MODELS = ['bl', 'pol', 'wtol', 'wtol-plus'] as const;
export type ModelName = (typeof MODELS)[number];

export const MODEL_TITLES: Record<ModelName, string> = {
  bl: 'BL',
  pol: 'POL',
  wtol: 'WTOL',
  'wtol-plus': 'WTOL+',
};

/**
 * @example
 * const model = new Wtol();
 * model.learn(dismissed, 'watch');
 * model.predict(dismissed); // below 0.5
 */
export interface Classifier {
  /** P(desktop). */
  predict(example: Example): number;
  learn(example: Example, label: Label, weight?: number): void;
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function probability(odds: number): number {
  return odds / (1 + odds);
}

export function perModel<Value>(make: (model: ModelName) => Value): Record<ModelName, Value> {
  return { bl: make('bl'), pol: make('pol'), wtol: make('wtol'), 'wtol-plus': make('wtol-plus') };
}
