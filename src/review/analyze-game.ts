import type { GameLine } from "../shogi/game-line.ts";
import { perpetualChecker, playLine } from "../records/game.ts";
import { Color } from "tsshogi";
import { isMateFor, lossBetween, markForLoss, mateScore, otherSide, summarize, toGameScore } from "./judge.ts";
import type {
  AnalysisLimits,
  GameAnalysis,
  GameScore,
  MoveReview,
  PositionAnalysis,
  SearchFunction,
  Side,
} from "./types.ts";

/** A move takes at most two searches, so 120 moves take at most 24 s on two cores. */
export const DEFAULT_MOVE_TIME = 200;

export interface AnalysisOptions extends AnalysisLimits {
  /** How many searches may be asked for at once. By default 1. */
  concurrency?: number | undefined;
  /** Makes the analysis reject with the signal's reason. It is passed on to each search. */
  signal?: AbortSignal | undefined;
  /** Called in the game's order: for the start position, then for each move with the position after it. */
  onPosition?: ((position: PositionAnalysis, review: MoveReview | undefined) => void) | undefined;
}

/** Searches the positions of one game. */
class Examiner {
  constructor(
    private readonly sfen: string,
    private readonly search: SearchFunction,
    private readonly options: AnalysisOptions,
  ) {}

  sideAfter(moveCount: number): Side {
    return (moveCount % 2 === 0) === /\sb\s/.test(this.sfen) ? "black" : "white";
  }

  /** A search plays on from a fourth repetition, so a line that may end in one is checked first. */
  async examine(moves: string[], mayHaveEnded: boolean): Promise<PositionAnalysis> {
    const { nodes, depth, multiPv, signal } = this.options;
    const position = { sfen: this.sfen, moves };
    const side = this.sideAfter(moves.length);
    signal?.throwIfAborted();
    const ending = mayHaveEnded ? repetitionScore(position) : undefined;
    if (ending) return { score: ending, lines: [], nodes: 0 };

    const moveTime = this.options.moveTime ?? ((nodes ?? depth) === undefined ? DEFAULT_MOVE_TIME : undefined);
    const answer = await this.search({ position, moveTime, nodes, depth, multiPv: multiPv ?? 1, signal });
    // A search that was cut short still answers.
    signal?.throwIfAborted();
    const lines = answer.lines.map((line) => ({
      moves: line.moves.filter((move) => move !== "win"),
      score: toGameScore(line.score, side),
      depth: line.depth,
    }));
    return { score: lines[0]?.score ?? mateScore(otherSide(side), 0), lines, nodes: answer.nodes };
  }

  /** Judges the last of `moves`. */
  async review(moves: string[], before: PositionAnalysis, { score }: PositionAnalysis): Promise<MoveReview> {
    const side = this.sideAfter(moves.length - 1);
    const move = moves.at(-1)!;
    const bestLine = before.lines[0]?.moves ?? [];
    const [bestMove] = bestLine;
    let bestScore = before.score;
    let loss = move === bestMove ? 0 : lossBetween(bestScore, score, side);
    const missesMate = bestMove && move !== bestMove && isMateFor(side, bestScore) && !isMateFor(side, score);
    if (bestMove && markForLoss(loss) && !missesMate) {
      // The played move was searched one ply further on. The best move may fail there too, and then nothing was lost.
      const check = await this.examine([...moves.slice(0, -1), bestMove], true);
      const checkedLoss = lossBetween(check.score, score, side);
      if (checkedLoss < loss) [bestScore, loss] = [onePlyEarlier(check.score), checkedLoss];
    }
    const mark = missesMate ? "missed-mate" : markForLoss(loss);
    return { number: moves.length, side, move, score, bestLine, bestScore, loss, mark };
  }
}

function onePlyEarlier(score: GameScore): GameScore {
  return score.type === "mate" ? { ...score, plies: score.plies + 1 } : score;
}

function repetitionScore(line: GameLine): GameScore | undefined {
  // The fourth occurrence comes at least twelve moves after the first, and its last move has been played before.
  const last = line.moves.at(-1)!;
  if (line.moves.length < 12 || line.moves.indexOf(last) === line.moves.length - 1) return undefined;
  const record = playLine(line);
  if (!record.repetition) return undefined;
  const checker = perpetualChecker(record);
  return checker
    ? mateScore(checker === Color.BLACK ? "white" : "black", 0)
    : toGameScore({ type: "cp", value: 0 }, "black");
}

/** Reviews every move of `line`, which must be legal: pass a Game's `line`, or `legalLine(record)`. */
export async function analyzeGame(
  line: GameLine,
  search: SearchFunction,
  options: AnalysisOptions = {},
): Promise<GameAnalysis> {
  const examiner = new Examiner(line.sfen, search, options);
  const searches: Promise<PositionAnalysis>[] = [];
  const early = new Map<number, [PositionAnalysis, MoveReview | undefined]>();
  const positions: PositionAnalysis[] = [];
  const moves: MoveReview[] = [];
  let hasFailed = false;

  async function analyzeNext(): Promise<void> {
    const index = searches.length;
    const played = line.moves.slice(0, index);
    searches.push(examiner.examine(played, index === line.moves.length));
    const [before, after] = await Promise.all([searches[index - 1], searches[index]!]);
    early.set(index, [after, before && (await examiner.review(played, before, after))]);
    for (let next; !hasFailed && (next = early.get(positions.length));) {
      options.signal?.throwIfAborted();
      early.delete(positions.length);
      positions.push(next[0]);
      if (next[1]) moves.push(next[1]);
      options.onPosition?.(...next);
    }
  }

  async function lane(): Promise<void> {
    try {
      while (!hasFailed && searches.length <= line.moves.length) await analyzeNext();
    } catch (error) {
      hasFailed = true;
      throw error;
    }
  }

  await Promise.all(Array.from({ length: options.concurrency ?? 1 }, lane));
  const summary = { black: summarize(moves, "black"), white: summarize(moves, "white") };
  return { sfen: line.sfen, positions, moves, summary };
}
