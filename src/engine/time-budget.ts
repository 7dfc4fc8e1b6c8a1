import type { Color } from "../shogi/pieces.ts";
import type { Clock, Limits } from "./limits.ts";
import type { OptionSet } from "./option-set.ts";
import { OPTIONS } from "./options.ts";

/** In milliseconds from the start of the move. */
export interface TimeBudget {
  /** Time that is free, so the search does not stop before it. */
  least: number;
  /** No iteration starts after this, scaled by how hard the move looks. */
  soft: number;
  /** The search is cut off here. */
  hard: number;
  /** If not negative, a search that would stop goes on until this much before the next full second. */
  roundingMargin: number;
}

export const NO_TIME_LIMIT: TimeBudget = { least: 0, soft: Infinity, hard: Infinity, roundingMargin: -1 };

export interface Turn {
  side: Color;
  ply: number;
  /** There is only one move to choose from. */
  isForced: boolean;
}

const MOVES_TO_PLAN_FOR = 28;
/** With nothing to fall back on, the main time must last through a long ending. */
const MOVES_IN_SUDDEN_DEATH = 45;
const HARD_TO_SOFT = 4;
const FORCED_MOVE_MS = 20;

function budgetFromClock(clock: Clock, turn: Turn, options: OptionSet): TimeBudget {
  const increment = clock.increment[turn.side];
  const { byoyomi } = clock;
  const inHand = Math.max(0, clock.time[turn.side] + increment);
  const usable = inHand + byoyomi;
  const latest = Math.max(usable - options.get(OPTIONS.networkDelay2), Math.min(usable / 4, 100), 1);
  if (turn.isForced) return { least: 0, soft: 0, hard: Math.min(latest, FORCED_MOVE_MS), roundingMargin: -1 };

  const lastPly = options.get(OPTIONS.maxMovesToDraw);
  const movesLeft = lastPly >= turn.ply ? (lastPly - turn.ply) / 2 + 2 : Infinity;
  const moves = Math.min(increment + byoyomi > 0 ? MOVES_TO_PLAN_FOR : MOVES_IN_SUDDEN_DEATH, movesLeft);
  const reserve = Math.max(0, inHand - increment - options.get(OPTIONS.networkDelay2));
  const style =
    (options.get(OPTIONS.slowMover) / 100) *
    (options.get(OPTIONS.ponder) && !options.get(OPTIONS.stochasticPonder) ? 1.25 : 1);
  const soft = (reserve / moves + 0.6 * (Math.min(increment, inHand) + byoyomi)) * style;

  const margin = options.get(OPTIONS.networkDelay);
  // Byoyomi does not carry over, so once the main time is all but gone the whole period is free.
  const isOnByoyomi = byoyomi > 0 && inHand <= byoyomi / 2;
  const least = Math.min(latest, isOnByoyomi ? Infinity : options.get(OPTIONS.minimumThinkingTime) - margin);
  const hard = Math.min(latest, Math.max(least, Math.min(HARD_TO_SOFT * soft, reserve / 3 + increment + byoyomi), 1));
  return { least, soft, hard, roundingMargin: options.get(OPTIONS.roundUpToFullSecond) ? Math.min(margin, 999) : -1 };
}

export function planTime({ clock, moveTime, infinite }: Limits, turn: Turn, options: OptionSet): TimeBudget {
  if (infinite) return NO_TIME_LIMIT;
  const fromClock = clock && budgetFromClock(clock, turn, options);
  if (moveTime === undefined) return fromClock ?? NO_TIME_LIMIT;
  return { ...NO_TIME_LIMIT, hard: Math.min(moveTime, fromClock?.hard ?? Infinity) };
}

/** When a search that is content at `elapsed` should really stop. */
export function stoppingTime({ least, hard, roundingMargin }: TimeBudget, elapsed: number): number {
  const wanted = Math.max(elapsed, least);
  if (roundingMargin < 0) return Math.min(wanted, hard);
  return Math.min(Math.ceil((wanted + roundingMargin) / 1000) * 1000 - roundingMargin, hard);
}
