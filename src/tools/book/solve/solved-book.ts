import type { Board } from "../../../wasm/board.ts";
import { NO_MOVE } from "../../../shogi/move.ts";
import { type BookMove, type BookView, withMoves } from "../../../engine/book/entry.ts";
import { buildGraph } from "./build-graph.ts";
import { rankOf, type Solution } from "./solution.ts";
import { solveGraph } from "./solver.ts";

export interface SolveOptions {
  /** Keep only the moves with the best value. */
  shrinks?: boolean;
  onProgress?(done: number): void;
}

function bestFirst(a: BookMove, b: BookMove): number {
  return rankOf(b.value, b.depth) - rankOf(a.value, a.depth);
}

/** A node's moves as they are written, best first. */
export function solvedMoves(solution: Solution, node: number, shrinks = false): BookMove[] {
  const { firstEdges, moves } = solution.graph;
  const found: BookMove[] = [];
  for (let edge = firstEdges[node]!; edge < firstEdges[node + 1]!; edge++) {
    const value = solution.edgeValue(edge);
    found.push({ move: moves[edge]!, reply: NO_MOVE, value, depth: solution.shownDepth(edge), count: 1 });
  }
  const [best] = found.sort(bestFirst);
  const kept = shrinks ? found.filter(({ value }) => value === best!.value) : found;
  // Playing with `BookEvalDiff` 0 then follows the best line, and does not wander round a cycle of equal value.
  for (const entry of kept) if (entry.value === best!.value && entry.depth !== best!.depth) entry.value--;
  return kept.sort(bestFirst);
}

/** Peta-shock: the same positions, each move with its min-max value over the whole book. */
export function solveBook(book: BookView, board: Board, { shrinks, onProgress }: SolveOptions = {}): BookView {
  const solution = solveGraph(buildGraph(book, board, onProgress));
  return withMoves(book, (index) => solvedMoves(solution, index, shrinks));
}
