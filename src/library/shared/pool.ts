// Several engines behind one queue, for a server.
import { CodedError } from "../../base/errors.ts";
import { defineNotices } from "../../base/notice.ts";
import { TERMINATED } from "./channel.ts";
import { checkCount, checkFields, checkObject, refuse } from "./checks.ts";
import type { CallOptions, Engine, EngineOptions, Pool, PoolOptions } from "./types.ts";

const DEFAULT_MAX_QUEUE = 1000;
const MAX_SIZE = 256;
const POOL_ERRORS = defineNotices({
  queueFull: (limit: number) => `the pool is busy: ${limit} calls are waiting already`,
});

export type OpenEngine = (options: EngineOptions, onDeath?: () => void) => Promise<Engine>;
type Work<Result = unknown> = (engine: Engine) => Promise<Result>;

interface Seat {
  /** Undefined after a start that failed. The next call tries again. */
  engine: Promise<Engine> | undefined;
  /** The number of the last change that its engine has. */
  changeNumber: number;
}

interface Waiter {
  seat(seat: Seat): void;
  reject(reason: unknown): void;
}

class Seats {
  replaced = 0;
  readonly all: Seat[];
  readonly idle: Seat[];
  readonly waiting = new Set<Waiter>();
  /** The latest change of each setting, oldest first. An engine catches up before its next call. */
  private readonly changes = new Map<string, { number: number; apply: Work }>();
  private changeCount = 0;
  private isEnded = false;

  constructor(
    size: number,
    private readonly maxQueue: number,
    private readonly open: (onDeath: () => void) => Promise<Engine>,
  ) {
    this.all = Array.from({ length: size }, () => ({ engine: undefined, changeNumber: 0 }));
    this.idle = [...this.all];
  }

  start(seat: Seat): Promise<Engine> {
    const starting = this.open(() => {
      this.replaced++;
      if (!this.isEnded) void this.start(seat);
    });
    starting.catch(() => (seat.engine = undefined));
    seat.changeNumber = 0;
    return (seat.engine = starting);
  }

  async run<Result>(
    signal: AbortSignal | undefined,
    work: (engine: Engine, seat: Seat) => Promise<Result>,
  ): Promise<Result> {
    if (signal !== undefined && typeof signal?.aborted !== "boolean") refuse("signal", "an AbortSignal", signal);
    const seat = await this.take(signal);
    try {
      if (this.isEnded) throw new CodedError(TERMINATED);
      const engine = await (seat.engine ?? this.start(seat));
      for (const { number, apply } of this.changes.values()) {
        if (number <= seat.changeNumber) continue;
        await apply(engine);
        seat.changeNumber = number;
      }
      signal?.throwIfAborted();
      return await work(engine, seat);
    } finally {
      const [next] = this.waiting;
      if (next) next.seat(seat);
      else this.idle.push(seat);
    }
  }

  /** One engine tries it. Only a change that works is passed on to the others. */
  change(names: string[], apply: Work): Promise<void> {
    return this.run(undefined, async (engine, seat) => {
      await apply(engine);
      const isUpToDate = seat.changeNumber === this.changeCount;
      const key = names
        .map((name) => name.toLowerCase())
        .sort()
        .join();
      this.changes.delete(key);
      this.changes.set(key, { number: ++this.changeCount, apply });
      if (isUpToDate) seat.changeNumber = this.changeCount;
    });
  }

  end(): void {
    this.isEnded = true;
    for (const waiter of this.waiting) waiter.reject(new CodedError(TERMINATED));
    for (const { engine } of this.all)
      engine?.then(
        (started) => started.terminate(),
        () => undefined,
      );
  }

  private async take(signal: AbortSignal | undefined): Promise<Seat> {
    if (this.isEnded) throw new CodedError(TERMINATED);
    signal?.throwIfAborted();
    // The one that has rested longest, so that a new engine has time to start.
    if (this.idle.length > 0) return this.idle.shift()!;
    if (this.waiting.size >= this.maxQueue) throw new CodedError(POOL_ERRORS.queueFull(this.maxQueue));
    return new Promise((resolve, reject) => {
      const abort = (): void => waiter.reject(signal!.reason);
      const leave = (): void => {
        this.waiting.delete(waiter);
        signal?.removeEventListener("abort", abort);
      };
      const waiter: Waiter = {
        seat: (seat) => (leave(), resolve(seat)),
        reject: (reason) => (leave(), reject(reason)),
      };
      this.waiting.add(waiter);
      signal?.addEventListener("abort", abort);
    });
  }
}

function signalOf(options: CallOptions = {}): AbortSignal | undefined {
  checkFields("the second argument", options, ["signal"]);
  return options.signal;
}

export async function openPool(given: PoolOptions, cores: number, open: OpenEngine): Promise<Pool> {
  checkObject("the argument of createPool", given);
  const { size = cores, maxQueue = DEFAULT_MAX_QUEUE, ...options } = given;
  if (checkCount("size", size)! > MAX_SIZE) refuse("size", `at most ${MAX_SIZE}`, size);
  const seats = new Seats(size, checkCount("maxQueue", maxQueue, 0)!, (onDeath) => open(options, onDeath));
  await Promise.all(seats.all.map((seat) => seats.start(seat))).catch((error: unknown) => {
    seats.end();
    throw error;
  });

  return {
    size,
    get stats() {
      return { running: size - seats.idle.length, waiting: seats.waiting.size, replaced: seats.replaced };
    },
    terminate: () => seats.end(),

    search: (request) => seats.run(request?.signal, (engine) => engine.search(request)),
    solveMate: (request) => seats.run(request?.signal, (engine) => engine.solveMate(request)),
    checkMateMove: (request) => seats.run(request?.signal, (engine) => engine.checkMateMove(request)),
    perft: (request) => seats.run(request?.signal, (engine) => engine.perft(request)),
    reviewGame: (record, call) => seats.run(call?.signal, (engine) => engine.reviewGame(record, call)),
    reportOnPlayer: (records, call) => seats.run(call?.signal, (engine) => engine.reportOnPlayer(records, call)),
    evaluate: async (position, call) => seats.run(signalOf(call), (engine) => engine.evaluate(position)),
    legalMoves: async (position, call) => seats.run(signalOf(call), (engine) => engine.legalMoves(position)),
    bookMoves: async (position, call) => seats.run(signalOf(call), (engine) => engine.bookMoves(position)),
    status: async (position, call) => seats.run(signalOf(call), (engine) => engine.status(position)),
    nameMoves: async (request, call) => seats.run(signalOf(call), (engine) => engine.nameMoves(request)),
    networkInfo: () => seats.run(undefined, (engine) => engine.networkInfo()),

    async setOptions(values) {
      checkObject("options", values);
      const copy = { ...values };
      return seats.change(Object.keys(copy), (engine) => engine.setOptions(copy));
    },
    loadNetwork: (source) => seats.change(["EvalDir"], (engine) => engine.loadNetwork(source)),
    loadBook: (source) => seats.change(["BookFile"], (engine) => engine.loadBook(source)),
    newGame: () => seats.change(["usinewgame"], (engine) => engine.newGame()),
  };
}
