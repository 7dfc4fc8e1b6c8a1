import { CodedError, InputError } from "../base/errors.ts";
import type { Notice } from "../base/notice.ts";
import type { Random } from "../base/random.ts";
import { START_ERRORS } from "../base/start-errors.ts";
import type { GameLine } from "../shogi/game-line.ts";
import { formatMove, type Move, RESIGN } from "../shogi/move.ts";
import { MATE, type Score, toCentipawns } from "../shogi/score.ts";
import { Board } from "../wasm/board.ts";
import type { Clock, Limits } from "./limits.ts";
import { FAILURES, NOTICES } from "./notices.ts";
import { type Option, OptionSet, spin, type SpinOption } from "./option-set.ts";
import { OPTION_ALIASES, OPTIONS } from "./options.ts";
import type { Glance } from "./partner/follow-plan.ts";
import { partnerLines } from "./partner/partner.ts";
import type { Platform } from "./platform.ts";
import { type PoolRequest, searchOnPool } from "./pool-search.ts";
import { Resources } from "./resources.ts";
import { RETIRED_PARAMETERS } from "./retired-parameters.ts";
import type { Progress, ProgressListener, SearchResult } from "./result.ts";
import { Thinking } from "./thinking.ts";
import { planTime, type TimeBudget } from "./time-budget.ts";

/** A feature that the engine itself does not know, such as an opening book. */
export interface EngineExtension {
  options?: readonly Option[];
  /** Runs before each search and in `Engine.prepare`, so it should do nothing when nothing changed. */
  prepare?(engine: Engine): Promise<void>;
  /** May answer for `engine.board` in place of a search. The answer's lines are reported as progress. */
  answer?(engine: Engine, limits: Limits): Promise<SearchResult | undefined> | SearchResult | undefined;
  close?(): void;
}

const NO_PROGRESS: Progress = { lines: [], nodes: 0, time: 0, hashfull: 0 };

/** A playing engine: options, a position, and one search at a time. Await each call before the next, except `stop` and `ponderhit`. */
export class Engine {
  readonly options = new OptionSet();
  readonly board: Board;
  readonly resources: Resources;
  /** Receives what a user should know but that stops nothing. */
  onNotice: (notice: Notice) => void = () => undefined;
  /** For the choices of weaker play and of strategies. */
  random: Random = Math.random;
  /** What `setPosition` was last given, accepted or not. */
  givenPosition: GameLine | string = "startpos";
  private readonly parameters: SpinOption[];
  private hasPosition = true;
  private thinking: Thinking | undefined;

  constructor(
    readonly platform: Platform,
    private readonly extensions: readonly EngineExtension[] = [],
  ) {
    this.board = new Board(platform.core);
    this.resources = new Resources(platform, (notice) => this.onNotice(notice));
    this.parameters = platform.core.parameters.map(({ name, value, min, max }) => spin(name, value, min, max));
    this.options.add([
      ...Object.values(OPTIONS),
      ...extensions.flatMap((extension) => extension.options ?? []),
      ...this.parameters,
      ...(this.parameters.length > 0 ? RETIRED_PARAMETERS : []),
    ]);
    for (const [alias, option] of Object.entries(OPTION_ALIASES))
      if (this.options.find(option.name)) this.options.addAlias(alias, option);
  }

  /** Loads and allocates what the options ask for. A search does it too, but on its own time. */
  async prepare(retry = true): Promise<void> {
    const { options } = this;
    const wishes = {
      evalDir: options.get(OPTIONS.evalDir),
      fvScale: options.get(OPTIONS.fvScale),
      evalShape: options.get(OPTIONS.evalShape),
      threads: options.get(OPTIONS.threads),
      hashMegabytes: options.get(OPTIONS.hash),
      parameters: Object.fromEntries(this.parameters.map((option) => [option.name, options.get(option)])),
    };
    await this.resources.meet(wishes, retry);
    for (const extension of this.extensions) await extension.prepare?.(this);
  }

  /** For callers that must not play on with less: a notice with one of the codes `fatal` is thrown instead. */
  async prepareOrThrow(fatal: (keyof typeof FAILURES)[]): Promise<void> {
    const { onNotice } = this;
    const notices: Notice[] = [];
    this.onNotice = (notice) => notices.push(notice);
    await this.prepare(false).finally(() => (this.onNotice = onNotice));
    const failure = notices.find(({ code }) => fatal.some((each) => each === code));
    if (failure) throw new InputError(failure.values[0] as Notice);
    if (this.resources.threads.length === 0) throw new CodedError(START_ERRORS.noThread(notices.at(-1) ?? ""));
    // The getter throws if the threads have left no memory for a table.
    void this.resources.table;
    notices.forEach((notice) => onNotice(notice));
  }

  newGame(): void {
    this.resources.forget();
  }

  /** If it throws, the engine has no position until the next call succeeds. */
  setPosition(game: GameLine | string): void {
    this.givenPosition = game;
    this.hasPosition = false;
    this.board.setGame(game);
    this.hasPosition = true;
  }

  /** The board, unless the last position was rejected. */
  requirePosition(): Board {
    if (!this.hasPosition) throw new InputError("there is no position: the last one was rejected");
    return this.board;
  }

  /** The static value for the side to move. */
  async evaluate(): Promise<Score> {
    const board = this.requirePosition();
    await this.prepare(false);
    const { exports } = this.platform.core;
    const workspace = this.resources.threads[0]?.workspace;
    if (!workspace) throw new InputError("there is no search thread");
    exports.attachThread(workspace.view.block);
    return exports.staticValue(board.address, this.resources.networkAddress);
  }

  /** `startedAt` is the `performance.now()` at which the move's time began. Even an error waits for `stop` if the search would. */
  go(
    limits: Limits,
    onProgress: ProgressListener = () => undefined,
    startedAt = performance.now(),
  ): Promise<SearchResult> {
    const { options } = this;
    const limitValues = [limits.clock, limits.moveTime, limits.depth, limits.nodes];
    const isLimited =
      limitValues.some((limit) => limit !== undefined) ||
      options.get(OPTIONS.depthLimit) + options.get(OPTIONS.nodesLimit) > 0;
    const infinite = limits.infinite || (!isLimited && !limits.ponder);
    return this.think(new Thinking({ ...limits, infinite }, startedAt, !isLimited), async (thinking) => {
      try {
        return await this.findMove(thinking, onProgress);
      } finally {
        await thinking.untilReleased();
      }
    });
  }

  /** Runs `work` as the engine's one search, so that `stop` and `ponderhit` reach it. */
  async think<Result>(thinking: Thinking, work: (thinking: Thinking) => Promise<Result>): Promise<Result> {
    if (this.thinking) throw new Error("the engine is already searching");
    this.thinking = thinking;
    try {
      return await work(thinking);
    } finally {
      this.thinking = undefined;
    }
  }

  /** The search that is running, if any. */
  get current(): Thinking | undefined {
    return this.thinking;
  }

  stop(): void {
    this.thinking?.stop();
  }

  ponderhit(clock?: Clock): void {
    this.thinking?.ponderhit(clock);
  }

  close(): void {
    this.stop();
    this.resources.dispose();
    for (const extension of this.extensions) extension.close?.();
  }

  private async findMove(thinking: Thinking, onProgress: ProgressListener): Promise<SearchResult> {
    const board = this.requirePosition();
    await this.prepare(false);
    const answer = await this.answerWithoutSearch(thinking.limits);
    if (answer) {
      if (answer.lines.length > 0) onProgress(answer);
      return answer;
    }
    if (thinking.isPondering && this.options.get(OPTIONS.stochasticPonder) && board.length > 0)
      await this.ponderOnePlyEarlier(thinking);

    const rootMoves = this.rootMoves(thinking.limits.searchMoves);
    const turn = { side: board.side, ply: board.ply, isForced: rootMoves.length === 1 && !thinking.limits.searchMoves };
    const plan = (limits: Limits): TimeBudget => planTime(limits, turn, this.options);
    const search = (budget: typeof plan, request: Pick<PoolRequest, "rootMoves" | "onProgress" | "glance">) => {
      thinking.steer(this.resources.control, budget);
      const { limits, startedAt } = thinking;
      const mostTime = thinking.isPondering ? Infinity : budget(limits).hard;
      return searchOnPool({ ...request, board, limits, startedAt, mostTime }, this.options, this.resources);
    };

    let spent = NO_PROGRESS;
    const glance: Glance = async (moves, depth, lineCount) => {
      // Only the clock's last moment cuts it short, so that a slow machine plays as well as a fast one.
      const wholeTime = (limits: Limits): TimeBudget => ({ ...plan(limits), soft: Infinity });
      const found = await search(wholeTime, {
        rootMoves: moves,
        onProgress: () => undefined,
        glance: { depth, lineCount },
      });
      spent = { ...found, nodes: spent.nodes + found.nodes };
      return found.lines;
    };
    const { options, random } = this;
    const lines = await partnerLines({ board, legal: rootMoves, options, limits: thinking.limits, glance, random });
    const progress = lines
      ? { ...spent, lines: lines.slice(0, options.get(OPTIONS.multiPv)) }
      : await search(plan, { rootMoves, onProgress });
    const best = progress.lines[0];
    if (!best) return { ...progress, bestMove: rootMoves[0]! };
    onProgress(progress);
    if (toCentipawns(best.score) <= -this.options.get(OPTIONS.resignValue) && best.bound !== "lower")
      return { ...progress, bestMove: RESIGN };
    return { ...progress, bestMove: best.moves[0]!, ponderMove: best.moves[1] };
  }

  private async answerWithoutSearch(limits: Limits): Promise<SearchResult | undefined> {
    const { board, options } = this;
    if (!board.hasLegalMove()) return { ...NO_PROGRESS, bestMove: RESIGN };
    const lastPly = options.get(OPTIONS.maxMovesToDraw) || Infinity;
    const win =
      board.ply <= lastPly && !limits.searchMoves
        ? board.enteringKingWin(options.get(OPTIONS.enteringKingRule))
        : undefined;
    if (win)
      return {
        ...NO_PROGRESS,
        bestMove: win,
        lines: [{ moves: [win], score: MATE - 1, bound: "exact", depth: 1, selectiveDepth: 1 }],
      };
    for (const extension of this.extensions) {
      const answer = await extension.answer?.(this, limits);
      if (answer) return answer;
    }
    return undefined;
  }

  /** Fills the hash table from the opponent's position, which serves whichever move comes. */
  private async ponderOnePlyEarlier(thinking: Thinking): Promise<void> {
    const { board } = this;
    const expected = board.moves.at(-1)!;
    board.pop();
    try {
      const limits = { infinite: true };
      thinking.steer(
        this.resources.control,
        () => planTime(limits, { side: board.side, ply: board.ply, isForced: false }, this.options),
        true,
      );
      const request = {
        board,
        rootMoves: this.rootMoves(),
        limits,
        startedAt: thinking.startedAt,
        mostTime: Infinity,
        onProgress: () => undefined,
      };
      await searchOnPool(request, this.options, this.resources);
      await thinking.untilReleased();
    } finally {
      board.push(expected);
    }
  }

  private rootMoves(asked: Move[] = []): Move[] {
    const { board } = this;
    for (const move of asked) if (!board.isLegal(move)) this.onNotice(NOTICES.illegalSearchMove(formatMove(move)));
    const legal = [...new Set(asked)].filter((move) => board.isLegal(move));
    if (asked.length > 0 && legal.length === 0) this.onNotice(NOTICES.noSearchMove());
    return legal.length > 0
      ? legal
      : board.legalMoves(this.options.get(OPTIONS.generateAllLegalMoves) ? "all" : "useful");
  }
}
