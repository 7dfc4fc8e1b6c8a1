// Everything here rests on one quantity: how much less likely the results are if the true score is some given value.
// Unlike the normal approximation, that stays sound for a few pairs or a one-sided match.

/** How many game pairs scored 0, ½, 1, 1½ and 2 points. */
export type Pentanomial = [number, number, number, number, number];

const Z_95 = 1.959964;
/** With few pairs the likelihood ratio overstates the evidence. This widens an interval about as Student's t does. */
const SMALL_SAMPLE_CORRECTION = 2.5;
const BISECTIONS = 40;
const ELO_PER_DEVIATION = 800 / Math.LN10;

/** The expected points per game of a side that is `elo` stronger. */
export function scoreOfElo(elo: number): number {
  return 1 / (1 + 10 ** (-elo / 400));
}

export function eloOfScore(score: number): number {
  return 400 * Math.log10(score / (1 - score));
}

/** The point in (low, high) where `isBelow` turns false. */
function bisect(low: number, high: number, isBelow: (value: number) => boolean): number {
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (isBelow(middle)) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

function sumOver(pairs: Pentanomial, term: (score: number) => number): number {
  let sum = 0;
  for (let index = 0; index < 5; index++) if (pairs[index]! > 0) sum += pairs[index]! * term(index / 4);
  return sum;
}

/**
 * The log-likelihood lost by the best distribution whose mean is `mean`, against the best of all. That distribution
 * divides each observed frequency by 1 + λ(score − mean), for the Lagrange multiplier λ found here.
 */
function misfit(pairs: Pentanomial, mean: number): number {
  const slope = (lambda: number): number => sumOver(pairs, (score) => (score - mean) / (1 + lambda * (score - mean)));
  const lambda = bisect(-1 / (1 - mean), 1 / mean, (value) => slope(value) > 0);
  return Math.max(
    0,
    sumOver(pairs, (score) => Math.log1p(lambda * (score - mean))),
  );
}

/** Abramowitz and Stegun 26.2.17, good to 1e-7. */
function normalCdf(z: number): number {
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const series = t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  const tail = (series * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
  return z > 0 ? 1 - tail : tail;
}

/** A clean sweep has an infinite Elo, which JSON writes as null. */
export interface EloEstimate {
  elo: number;
  /** The 95% interval. */
  eloLow: number;
  eloHigh: number;
  /** The likelihood of superiority, from 0 to 1. */
  los: number;
}

export function estimateElo(pairs: Pentanomial): EloEstimate {
  const count = sumOver(pairs, () => 1);
  if (count === 0) return { elo: 0, eloLow: -Infinity, eloHigh: Infinity, los: 0.5 };
  const mean = sumOver(pairs, (score) => score) / count;
  const deviations = (score: number): number =>
    Math.sqrt((2 * misfit(pairs, score)) / (1 + SMALL_SAMPLE_CORRECTION / count));
  const isRuledOut = (score: number): boolean => deviations(score) > Z_95;
  return {
    elo: eloOfScore(mean),
    eloLow: eloOfScore(mean === 0 ? 0 : bisect(0, mean, isRuledOut)),
    eloHigh: eloOfScore(mean === 1 ? 1 : bisect(mean, 1, (score) => !isRuledOut(score))),
    los: mean === 0.5 ? 0.5 : normalCdf(Math.sign(mean - 0.5) * deviations(0.5)),
  };
}

/** The lead in standard deviations of a game's result, on Elo's scale. Draws and lopsided openings do not shrink it. */
export interface NormalisedElo {
  nElo: number;
  /** The 95% interval. */
  nEloLow: number;
  nEloHigh: number;
}

export function normaliseElo(pairs: Pentanomial): NormalisedElo {
  const count = sumOver(pairs, () => 1);
  const lead = sumOver(pairs, (score) => score - 0.5) / count;
  const gameDeviation = Math.sqrt((2 * sumOver(pairs, (score) => (score - 0.5 - lead) ** 2)) / count);
  const nElo = (ELO_PER_DEVIATION * lead) / gameDeviation || 0;
  if (!(gameDeviation > 0)) return { nElo, nEloLow: -Infinity, nEloHigh: Infinity };
  const margin = (Z_95 * ELO_PER_DEVIATION) / Math.sqrt(2 * count);
  return { nElo, nEloLow: nElo - margin, nEloHigh: nElo + margin };
}

export interface SprtPlan {
  elo0: number;
  elo1: number;
  /** The chance of accepting H1 when the truth is `elo0`. */
  alpha: number;
  /** The chance of accepting H0 when the truth is `elo1`. */
  beta: number;
}

export interface SprtStatus extends SprtPlan {
  /** The log-likelihood ratio, and the bounds at which it decides. */
  llr: number;
  lower: number;
  upper: number;
  accepted: "H0" | "H1" | null;
}

/** The generalised sequential probability ratio test. Call it after each pair, and stop at its first decision. */
export function testSequentially(pairs: Pentanomial, plan: SprtPlan): SprtStatus {
  const llr = misfit(pairs, scoreOfElo(plan.elo0)) - misfit(pairs, scoreOfElo(plan.elo1));
  const lower = Math.log(plan.beta / (1 - plan.alpha));
  const upper = Math.log((1 - plan.beta) / plan.alpha);
  return { ...plan, llr, lower, upper, accepted: llr >= upper ? "H1" : llr <= lower ? "H0" : null };
}
