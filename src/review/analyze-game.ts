import type { GameLine } from "../shogi/game-line.ts";
import { Examiner, type ExaminerOptions } from "./examiner.ts";
import { summarize } from "./judge.ts";
import { sfensOf, strategyOf } from "./strategy.ts";
import type { Evaluation, GameAnalysis, MoveReview, PositionAnalysis, SearchFunction } from "./types.ts";

export { DEFAULT_MOVE_TIME } from "./examiner.ts";

export interface AnalysisOptions extends ExaminerOptions {
  /** How many searches may be asked for at once. By default 1. */
  concurrency?: number | undefined;
  /** What an unfinished analysis found for the first positions. It goes on from there. */
  earlier?: readonly Evaluation[] | undefined;
  /** Called in the game's order: for the start position, then for each move with the position after it. */
  onPosition?: ((position: PositionAnalysis, review: MoveReview | undefined) => void) | undefined;
}

/** `evaluations` are of the start and of each move of `line`. */
export function assembleAnalysis(line: GameLine, evaluations: readonly Evaluation[]): GameAnalysis {
  const moves = evaluations.flatMap(({ review }) => review ?? []);
  return {
    sfen: line.sfen,
    positions: evaluations.map(({ position }) => position),
    moves,
    summary: { black: summarize(moves, "black"), white: summarize(moves, "white") },
    strategy: strategyOf(sfensOf(line)),
  };
}

/** Reviews every move of `line`, which must be legal: pass a Game's `line`, or `legalLine(record)`. */
export async function analyzeGame(
  line: GameLine,
  search: SearchFunction,
  options: AnalysisOptions = {},
): Promise<GameAnalysis> {
  const examiner = new Examiner(line.sfen, search, options);
  const done = [...(options.earlier ?? [])];
  const searches = done.map(({ position }) => Promise.resolve(position));
  const early = new Map<number, Evaluation>();
  let hasFailed = false;

  async function analyzeNext(): Promise<void> {
    const index = searches.length;
    const played = line.moves.slice(0, index);
    searches.push(examiner.examine(played, index === line.moves.length));
    const [before, position] = await Promise.all([searches[index - 1], searches[index]!]);
    early.set(index, { position, review: before && (await examiner.review(played, before, position)) });
    for (let next; !hasFailed && (next = early.get(done.length));) {
      options.signal?.throwIfAborted();
      early.delete(done.length);
      done.push(next);
      options.onPosition?.(next.position, next.review);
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
  return assembleAnalysis(line, done);
}
