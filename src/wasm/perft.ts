import { Board, MOVE_LIST_BYTES } from "./board.ts";
import type { Core } from "./core.ts";
import { InputError } from "../base/errors.ts";
import type { Move } from "../shogi/move.ts";

/** Deeper counts would take years, and pass what a double holds exactly. */
export const MAX_PERFT_DEPTH = 12;

/** What the last moves of the counted sequences are. */
export interface PerftStats {
  nodes: number;
  captures: number;
  promotions: number;
  checks: number;
  mates: number;
}

const STATS_BYTES = 64;

/** Published perft tables include positions with a third rook or bishop, which this board accepts. */
export function createPerftBoard(core: Core): Board {
  return new Board(core, 1);
}

function allocateWorkspace(board: Board, depth: number): number {
  if (!Number.isInteger(depth) || depth < 0 || depth > MAX_PERFT_DEPTH) {
    throw new InputError(`the perft depth must be a whole number from 0 to ${MAX_PERFT_DEPTH}`);
  }
  return board.core.heap.allocate(STATS_BYTES + (depth + 1) * MOVE_LIST_BYTES);
}

/** The number of legal move sequences of length `depth`. */
export function perft(board: Board, depth: number): number {
  const workspace = allocateWorkspace(board, depth);
  const nodes = depth === 0 ? 1 : board.core.exports.perft(board.address, depth, workspace);
  board.core.heap.free(workspace);
  return nodes;
}

export function perftStats(board: Board, depth: number): PerftStats {
  const workspace = allocateWorkspace(board, depth);
  if (depth > 0) board.core.exports.perftWithStats(board.address, depth, workspace + STATS_BYTES, workspace);
  const [nodes = 0, captures = 0, promotions = 0, checks = 0, mates = 0] = new Float64Array(
    board.core.memory.buffer,
    workspace,
    5,
  );
  board.core.heap.free(workspace);
  return { nodes: depth === 0 ? 1 : nodes, captures, promotions, checks, mates };
}

function* countInSteps(board: Board, depth: number, workspace: number): Generator<undefined, number> {
  if (depth === 0) return 1;
  const moves = board.legalMoves();
  if (depth <= (moves.length < 100 ? 3 : 2)) {
    yield;
    return board.core.exports.perft(board.address, depth, workspace);
  }
  let nodes = 0;
  for (const move of moves) {
    nodes += yield* countInSteps(board.push(move), depth - 1, workspace);
    board.pop();
  }
  return nodes;
}

/**
 * Perft for each first move, in steps of a few milliseconds: it yields undefined between steps, so that the caller can
 * serve other events. The board is restored however the iteration ends.
 */
export function* dividedPerft(board: Board, depth: number): Generator<{ move: Move; nodes: number } | undefined> {
  const workspace = allocateWorkspace(board, depth);
  const { length } = board;
  try {
    for (const move of depth === 0 ? [] : board.legalMoves()) {
      const nodes = yield* countInSteps(board.push(move), depth - 1, workspace);
      board.pop();
      yield { move, nodes };
    }
  } finally {
    board.pop(board.length - length);
    board.core.heap.free(workspace);
  }
}
