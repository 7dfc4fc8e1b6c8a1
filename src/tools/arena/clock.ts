import { hasClock, isTimed, type PlayLimits } from "./engine-spec.ts";

/** For the pipe and the scheduler. */
const CLOCK_MARGIN_MS = 50;
/** `movetime` asks an engine to think that long, not to have answered by then. */
const MOVETIME_MARGIN_MS = 2000;
const HANG_TIMEOUT_MS = 30_000;
const DEPTH_TIMEOUT_MS = 120_000;
const SLOWEST_NODES_PER_MS = 10;

export interface Patience {
  /** Milliseconds that a timed move may run over before it loses. */
  timeMargin?: number | undefined;
  /** Milliseconds to wait for `readyok`, or for a move limited only by nodes or depth. */
  timeout?: number | undefined;
}

/** One player's time. As in ShogiHome, `btime` and `wtime` leave out the increment of the move to come. */
export class Clock {
  private remaining: number;

  constructor(
    readonly limits: PlayLimits,
    private readonly patience: Patience = {},
  ) {
    this.remaining = limits.time ?? 0;
  }

  /** The longest that the next move may take. */
  get allowance(): number {
    const { increment = 0, byoyomi = 0, movetime, nodes } = this.limits;
    const { timeMargin, timeout } = this.patience;
    if (!isTimed(this.limits))
      return timeout ?? (nodes ? HANG_TIMEOUT_MS + nodes / SLOWEST_NODES_PER_MS : DEPTH_TIMEOUT_MS);
    if (movetime !== undefined) return movetime + (timeMargin ?? MOVETIME_MARGIN_MS);
    return this.remaining + increment + byoyomi + (timeMargin ?? CLOCK_MARGIN_MS);
  }

  spend(time: number): void {
    this.remaining = Math.max(0, this.remaining + (this.limits.increment ?? 0) - time);
  }

  /** The words after `go` for this player, who is `black` or `white`. */
  goArguments(black: Clock, white: Clock): string {
    const words: string[] = [];
    if (hasClock(this.limits)) {
      words.push(`btime ${Math.floor(black.remaining)} wtime ${Math.floor(white.remaining)}`);
      if (this.limits.increment) words.push(`binc ${black.limits.increment ?? 0} winc ${white.limits.increment ?? 0}`);
      else words.push(`byoyomi ${this.limits.byoyomi ?? 0}`);
    }
    for (const key of ["movetime", "nodes", "depth"] as const)
      if (this.limits[key] !== undefined) words.push(`${key} ${this.limits[key]}`);
    return words.join(" ");
  }
}
