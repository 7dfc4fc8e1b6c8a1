import { MAX_THREADS } from "./options.ts";
import type { TimeBudget } from "./time-budget.ts";

const FLAG_BYTES = 64;
const STOP = 0;
const PONDERING = 1;
const BUDGET_SLOTS = 8;
/** A cache line each, so that threads do not fight over one. */
const SLOTS_PER_THREAD = 8;

/** What the commanding thread and the searching ones tell each other while a search runs. */
export class Control {
  private readonly flags: Int32Array;
  private readonly numbers: Float64Array;

  static create(shared: boolean): Control {
    const bytes = FLAG_BYTES + 8 * (BUDGET_SLOTS + MAX_THREADS * SLOTS_PER_THREAD);
    return new Control(shared ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes));
  }

  constructor(readonly buffer: ArrayBufferLike) {
    this.flags = new Int32Array(buffer, 0, 2);
    this.numbers = new Float64Array(buffer, FLAG_BYTES);
  }

  reset(budget: TimeBudget, pondering: boolean): void {
    this.numbers.fill(0);
    this.setBudget(budget);
    Atomics.store(this.flags, PONDERING, Number(pondering));
    Atomics.store(this.flags, STOP, 0);
  }

  stop(): void {
    Atomics.store(this.flags, STOP, 1);
  }

  get isStopped(): boolean {
    return Atomics.load(this.flags, STOP) !== 0;
  }

  endPondering(budget: TimeBudget): void {
    this.setBudget(budget);
    Atomics.store(this.flags, PONDERING, 0);
  }

  get isPondering(): boolean {
    return Atomics.load(this.flags, PONDERING) !== 0;
  }

  get budget(): TimeBudget {
    const [least = 0, soft = 0, hard = 0, roundingMargin = 0] = this.numbers;
    return { least, soft, hard, roundingMargin };
  }

  publishNodes(thread: number, nodes: number): void {
    this.numbers[BUDGET_SLOTS + thread * SLOTS_PER_THREAD] = nodes;
  }

  totalNodes(threads: number): number {
    let total = 0;
    for (let thread = 0; thread < threads; thread++) total += this.numbers[BUDGET_SLOTS + thread * SLOTS_PER_THREAD]!;
    return total;
  }

  private setBudget({ least, soft, hard, roundingMargin }: TimeBudget): void {
    this.numbers.set([least, soft, hard, roundingMargin]);
  }
}
