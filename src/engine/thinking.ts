import { endsWithin } from "../base/waiting.ts";
import type { Control } from "./control.ts";
import type { Clock, Limits } from "./limits.ts";
import type { TimeBudget } from "./time-budget.ts";

/** The life of one `go`: whether it has been stopped, whether it still ponders, and when it may answer. */
export class Thinking {
  isStopped = false;
  isPondering: boolean;
  private running: { control: Control; plan(limits: Limits): TimeBudget; stopsOnHit: boolean } | undefined;
  private release: (() => void) | undefined;

  constructor(
    public limits: Limits,
    /** The `performance.now()` at which the move's time began. */
    public startedAt: number,
    /** Whether it ponders with no limit, so that a `ponderhit` without a clock leaves it endless. */
    private readonly lacksLimit = false,
  ) {
    this.isPondering = limits.ponder ?? false;
  }

  /** Whether only `stop` or `ponderhit` can end it. */
  get isHeld(): boolean {
    return !this.isStopped && (this.isPondering || (this.limits.infinite ?? false));
  }

  /** Readies `control` for a search, and passes later commands on to it. */
  steer(control: Control, plan: (limits: Limits) => TimeBudget, stopsOnHit = false): void {
    this.running = { control, plan, stopsOnHit };
    control.reset(plan(this.limits), this.isPondering);
    if (this.isStopped) control.stop();
  }

  stop(): void {
    this.isStopped = true;
    this.running?.control.stop();
    this.release?.();
  }

  /** `clock` replaces the one that `go ponder` gave. */
  ponderhit(clock?: Clock): void {
    if (!this.isPondering) return;
    this.isPondering = false;
    this.startedAt = performance.now();
    if (clock) this.limits = { ...this.limits, clock };
    else if (this.lacksLimit) this.limits = { ...this.limits, infinite: true };
    if (this.running?.stopsOnHit) this.running.control.stop();
    else this.running?.control.endPondering(this.running.plan(this.limits));
    this.release?.();
  }

  /** Waits for `work`, but no longer than `milliseconds`, or until `stop` or `ponderhit`. Returns whether it ended. */
  async waitFor(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
    const interrupted = new Promise<void>((resolve) => (this.isStopped ? resolve() : (this.release = resolve)));
    return endsWithin(work, milliseconds, interrupted);
  }

  /** Resolves once `isHeld` is false. */
  async untilReleased(): Promise<void> {
    while (this.isHeld) await new Promise<void>((resolve) => (this.release = resolve));
  }
}
