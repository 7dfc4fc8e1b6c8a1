// A game's later searches see further than its earlier ones, so they can correct them.
import type { Score } from "../../../shogi/score.ts";
import { UNSCORED } from "./game.ts";

/** The value that wins 73% of games, as in assembly/train/loss.ts. */
export const VALUE_UNIT = 600;
/** Beyond this a win rate rounds to 0 or 1. */
const LARGEST_SCORE = 20 * VALUE_UNIT;

function winRateOf(score: Score): number {
  return 1 / (1 + Math.exp(-Math.max(-LARGEST_SCORE, Math.min(LARGEST_SCORE, score)) / VALUE_UNIT));
}

/**
 * Each score as a fading mean of itself and the later ones, taken over win rates. `share` of it comes from the next
 * position's. A random move has no score, and cuts the positions before it off from those after.
 */
export function lookAhead(scores: Score[], share: number): Score[] {
  const blended = [...scores];
  for (let index = scores.length - 2; index >= 0; index--) {
    if (scores[index] === UNSCORED || scores[index + 1] === UNSCORED) continue;
    const rate = (1 - share) * winRateOf(scores[index]!) + share * winRateOf(-blended[index + 1]!);
    blended[index] = VALUE_UNIT * Math.log(rate / (1 - rate));
  }
  return blended;
}
