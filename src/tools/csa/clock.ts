import { BLACK, type Color, COLORS, WHITE } from "../../shogi/pieces.ts";
import type { Limits } from "../../engine/limits.ts";

/** One side's, in milliseconds. With no total, byoyomi or increment there is no limit. */
export interface TimeControl {
  /** The server counts in these. */
  unit: number;
  total: number;
  byoyomi: number;
  increment: number;
  /** What even an instant move is charged. */
  leastPerMove: number;
  /** Time at the start of each move that is not charged. */
  delay: number;
  roundsUp: boolean;
}

export const UNTIMED_MOVE_MS = 5000;
/** The moves for which the least charge is kept in hand, when nothing else would pay it. */
const RESERVED_MOVES = 60;
const REMEMBERED_LAGS = 8;

export function isUntimed({ total, byoyomi, increment }: TimeControl): boolean {
  return total + byoyomi + increment === 0;
}

/** Both players' clocks, kept from the times that the server reports. */
export class GameClock {
  /** The main time, by colour, without the increment of the coming move. */
  readonly remaining: [number, number];
  /** What a server may have on each clock beyond `remaining`. */
  private readonly doubt: [number, number] = [0, 0];
  private lags: number[] = [];

  constructor(private readonly controls: readonly [TimeControl, TimeControl]) {
    this.remaining = [controls[BLACK].total, controls[WHITE].total];
  }

  charge(side: Color, spentMs: number): void {
    this.remaining[side] = Math.max(0, this.remaining[side] + this.controls[side].increment - spentMs);
  }

  /**
   * Call once the moves that a game starts from have been charged. The protocol counts their times and increments, but
   * shogi-server starts both clocks at the total. A client cannot tell which it has met, so it plans with the smaller
   * time and waits out the larger.
   */
  start(): void {
    for (const side of COLORS) {
      const { total } = this.controls[side];
      this.doubt[side] = Math.abs(this.remaining[side] - total);
      this.remaining[side] = Math.min(this.remaining[side], total);
    }
  }

  /** The time from sending a move to its echo is what the server charges on top of the thinking. */
  noteLag(roundTripMs: number): void {
    this.lags = [...this.lags, roundTripMs].slice(-REMEMBERED_LAGS);
  }

  /** The longest that a server may let `side` take over this move. */
  longestWait(side: Color): number {
    return this.allowance(side) + this.doubt[side] + this.controls[side].unit;
  }

  /** How long `side` can take over this move before its flag falls. */
  private allowance(side: Color): number {
    const control = this.controls[side];
    return isUntimed(control) ? Infinity : this.remaining[side] + control.increment + control.byoyomi + control.delay;
  }

  /** What the engine may plan with. It keeps its own fixed margin on top. */
  limitsFor(side: Color): Limits {
    const control = this.controls[side];
    if (isUntimed(control)) return { moveTime: UNTIMED_MOVE_MS };
    const unpaid = control.byoyomi >= control.leastPerMove ? 0 : Math.max(0, control.leastPerMove - control.increment);
    const reserve = Math.min(unpaid * RESERVED_MOVES, this.remaining[side] / 2);
    const rounding = control.roundsUp ? Math.min(control.unit, this.allowance(side) / 2) : 0;

    let withheld = reserve + rounding + Math.max(0, ...this.lags);
    const reduce = (amount: number): number => {
      const taken = Math.min(amount, withheld);
      withheld -= taken;
      return amount - taken;
    };
    const time: [number, number] = [...this.remaining];
    const increment: [number, number] = [this.controls[BLACK].increment, this.controls[WHITE].increment];
    time[side] = reduce(time[side]);
    increment[side] = reduce(increment[side]);
    // Like byoyomi, a delay comes anew with each move and cannot be saved.
    return { clock: { time, increment, byoyomi: reduce(control.byoyomi + control.delay) } };
  }
}
