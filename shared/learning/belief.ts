/** A Gaussian over the log-odds of the desktop. */
export interface Belief {
  mean: number;
  variance: number;
}

/** What a label does to a belief: the log of its chance, and that log's slope and curvature in the mean. */
export interface Evidence {
  logLikelihood: number;
  slope: number;
  curvature: number;
}

/** A belief is integrated over these points, which are in standard deviations from its mean. */
const FIRST = -4.5;
const STEP = 0.75;
const HEIGHTS = Array.from({ length: 13 }, (_, point) => Math.exp(-((FIRST + point * STEP) ** 2) / 2));
const AREA = HEIGHTS.reduce((sum, height) => sum + height);

/**
 * Integrates numerically, since the usual closed form, a rescaled sigmoid, is poor in the tails: where a person
 * who opens few notifications has most of theirs. A label of weight 3 counts as three of the same.
 */
export function evidence({ mean, variance }: Belief, wanted: boolean, weight = 1): Evidence {
  const sign = wanted ? 1 : -1;
  const deviation = Math.sqrt(variance);
  const perStep = Math.exp(-STEP * deviation);
  let oddsAgainst = Math.exp(-sign * mean - FIRST * deviation);
  let mass = 0;
  let shift = 0;
  let square = 0;
  for (let point = 0; point < HEIGHTS.length; point++, oddsAgainst *= perStep) {
    const at = FIRST + point * STEP;
    const part = (HEIGHTS[point] as number) / (weight === 1 ? 1 + oddsAgainst : (1 + oddsAgainst) ** weight);
    mass += part;
    shift += part * at;
    square += part * at * at;
  }
  shift /= mass;
  return {
    logLikelihood: Math.log(mass / AREA),
    slope: (sign * shift) / deviation,
    curvature: (1 - (square / mass - shift * shift)) / variance,
  };
}

/** The log-odds to act on: the mean, pulled toward zero by the uncertainty. */
export function expectedLogOdds(belief: Belief): number {
  return evidence(belief, true).logLikelihood - evidence(belief, false).logLikelihood;
}
