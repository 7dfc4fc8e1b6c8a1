// The typed calls, in the worker.
import { Board } from "../../wasm/board.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { formatMove, NO_MOVE } from "../../shogi/move.ts";
import { createPerftBoard, dividedPerft } from "../../wasm/perft.ts";
import { toCentipawns } from "../../shogi/score.ts";
import { shareOf } from "../../engine/book/play/probe.ts";
import type { Engine } from "../../engine/engine.ts";
import { OPTIONS } from "../../engine/options.ts";
import { warmUp } from "../../engine/warm-up.ts";
import type { PositionAnswer } from "../../review/types.ts";
import type { BookExtension } from "../../usi/book-extension.ts";
import { checkCount, checkObject, checkTexts, refuse } from "./checks.ts";
import { namer, statusOf } from "./describe.ts";
import { checkMateMove, solveMateCall } from "./mates.ts";
import type { Call, Calls } from "./messages.ts";
import { describeProgress, toGameLine, toLimits } from "./requests.ts";
import { changeOptions, Configurator, type MemoryFiles } from "./settings.ts";
import type {
  BookMove,
  MateResult,
  Notation,
  PerftResult,
  Position,
  SearchLine,
  SearchProgress,
  SearchResult,
} from "./types.ts";

const PERFT_SLICE_MS = 8;

const REVIEW_OPTIONS = {
  [OPTIONS.analyseMode.name]: true,
  [OPTIONS.drawValueBlack.name]: 0,
  [OPTIONS.drawValueWhite.name]: 0,
  [OPTIONS.depthLimit.name]: 0,
  [OPTIONS.nodesLimit.name]: 0,
};

export interface CallContext {
  signal: AbortSignal;
  report(progress: SearchProgress | MateResult): void;
}

export class TypedCalls {
  private readonly configurator: Configurator;
  /** Made at the start, while there is still memory beside the hash table. */
  private readonly rulesBoard: Board;
  private readonly perftBoard: Board;

  constructor(
    private readonly engine: Engine,
    private readonly books: BookExtension,
    files: MemoryFiles,
  ) {
    this.configurator = new Configurator(engine, files);
    this.rulesBoard = new Board(engine.platform.core);
    this.perftBoard = createPerftBoard(engine.platform.core);
  }

  async run(call: Call, context: CallContext): Promise<unknown> {
    const { engine } = this;
    switch (call.method) {
      case "start":
        await this.configurator.start(call.argument);
        return call.argument.warmsUp ? warmUp(engine) : undefined;
      case "configure":
        return this.configurator.apply(call.argument);
      case "search":
        return this.search(call.argument, context);
      case "solveMate":
        return this.solving(call.argument.position, () => solveMateCall(engine, call.argument, context));
      case "checkMateMove":
        return this.solving(call.argument.position, () => checkMateMove(engine, call.argument, context));
      case "evaluate":
        return toCentipawns(await this.atPosition(toGameLine(call.argument), () => engine.evaluate()));
      case "legalMoves":
        return this.rulesBoard.setGame(toGameLine(call.argument)).legalMoves().map(formatMove);
      case "bookMoves":
        return this.bookMoves(call.argument);
      case "status": {
        const { options } = engine;
        const rules = {
          enteringKing: options.get(OPTIONS.enteringKingRule),
          maxMoves: options.get(OPTIONS.maxMovesToDraw),
        };
        return statusOf(this.rulesBoard.setGame(toGameLine(call.argument)), rules);
      }
      case "nameMoves":
        return this.namerAt(call.argument.position, call.argument.notation)(checkTexts("moves", call.argument.moves));
      case "examine":
        return this.examine(call.argument, context);
      case "perft":
        return this.perft(call.argument, context);
      case "networkInfo":
        await engine.prepare(false);
        return engine.resources.network.summary;
      case "newGame":
        return engine.newGame();
    }
  }

  /** The position that raw USI set is still there afterwards. */
  private async atPosition<Result>(game: GameLine, work: () => Promise<Result>): Promise<Result> {
    const { engine } = this;
    const rawPosition = engine.givenPosition;
    try {
      engine.setPosition(game);
      return await work();
    } finally {
      try {
        engine.setPosition(rawPosition);
      } catch {
        // It was rejected when it was sent, and stays so.
      }
    }
  }

  private async search(request: Calls["search"][0], { signal, report }: CallContext): Promise<SearchResult> {
    const { engine } = this;
    const { position, options = {}, multiPv, notation } = request;
    const name = notation === undefined ? undefined : this.namerAt(position, notation);
    checkObject("options", options);
    checkCount("multiPv", multiPv);
    const undo = changeOptions(engine.options, {
      ...options,
      ...(multiPv !== undefined && { [OPTIONS.multiPv.name]: multiPv }),
    });
    try {
      const result = await this.atPosition(toGameLine(position), () => {
        signal.addEventListener("abort", () => engine.stop());
        return engine.go(toLimits(request, engine.board), (progress) => report(describeProgress(progress, name)));
      });
      return {
        ...describeProgress(result, name),
        bestMove: formatMove(result.bestMove),
        ...(result.ponderMove && { ponderMove: formatMove(result.ponderMove) }),
      };
    } finally {
      undo();
    }
  }

  private namerAt(position: Position | undefined, notation: Notation): (moves: readonly string[]) => string[] {
    return namer(this.rulesBoard.setGame(toGameLine(position)), notation);
  }

  /** As `tsubame analyze` searches, whatever the options for play are. */
  private async examine(request: Calls["examine"][0], { signal }: CallContext): Promise<PositionAnswer> {
    // A timed review differs from run to run anyway, and gains from what the last search left.
    if (request.moveTime === undefined) this.engine.newGame();
    let lastExact: SearchLine[] | undefined;
    const report = ({ lines }: SearchProgress): void => void (lines[0]?.bound === "exact" && (lastExact = lines));
    const { lines, nodes } = await this.search({ ...request, options: REVIEW_OPTIONS }, { signal, report });
    return { lines: lastExact ?? lines, nodes };
  }

  /** Runs a call of the mate solver, which has no default position. */
  private solving<Result>(position: Position | undefined, work: () => Promise<Result>): Promise<Result> {
    if (position === undefined) refuse("position", "a string or an object", undefined);
    return this.atPosition(toGameLine(position), work);
  }

  private async bookMoves(position: Position | undefined): Promise<BookMove[]> {
    const { engine, rulesBoard } = this;
    const moves = await this.books.lookUp(engine, rulesBoard, rulesBoard.setGame(toGameLine(position)).toSetup());
    return moves.map((entry) => ({
      ...entry,
      move: formatMove(entry.move),
      reply: entry.reply === NO_MOVE ? null : formatMove(entry.reply),
      share: shareOf(entry, moves),
    }));
  }

  private async perft({ position, depth }: Calls["perft"][0], { signal }: CallContext): Promise<PerftResult> {
    const result: PerftResult = { nodes: depth === 0 ? 1 : 0, moves: {} };
    let sliceEnd = performance.now() + PERFT_SLICE_MS;
    for (const step of dividedPerft(this.perftBoard.setGame(toGameLine(position)), depth)) {
      if (step) {
        result.moves[formatMove(step.move)] = step.nodes;
        result.nodes += step.nodes;
      } else if (performance.now() >= sliceEnd) {
        await this.engine.platform.pause();
        signal.throwIfAborted();
        sliceEnd = performance.now() + PERFT_SLICE_MS;
      }
    }
    return result;
  }
}
