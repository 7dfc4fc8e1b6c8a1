import type { Board } from "../../../wasm/board.ts";
import type { Move } from "../../../shogi/move.ts";
import { MATE } from "../../../shogi/score.ts";
import { withRoom } from "../../../engine/book/arrays.ts";
import type { BookView } from "../../../engine/book/entry.ts";
import { type Graph, IN_CHECK, LEAF, MATED, Parents, peel, QUIET } from "./graph.ts";
import { NodeIndex } from "./node-index.ts";

/** In `leafValues`, for a move that the book does not list. */
export const UNLISTED = -32768;
const PROGRESS_STEP = 4096;

export interface BookGraph extends Graph {
  index: NodeIndex;
}

export function clampValue(value: number): number {
  return Math.max(-MATE, Math.min(value, MATE));
}

/** A position without moves says nothing. A listed move into it stays a leaf, and an unlisted one is no edge. */
function dropEdgesIntoEmptyNodes(graph: Graph, listsNoMove: Uint8Array): void {
  const { firstEdges, children, leafValues, moves } = graph;
  const isEmpty = peel(graph, new Parents(graph), (node) => listsNoMove[node] === 1);
  let kept = 0;
  for (let node = 0, edge = 0; node < graph.size; node++) {
    for (; edge < firstEdges[node + 1]!; edge++) {
      const child = children[edge]!;
      const leadsNowhere = child !== LEAF && isEmpty[child] === 1;
      if (leadsNowhere && leafValues[edge] === UNLISTED) continue;
      children[kept] = leadsNowhere ? LEAF : child;
      leafValues[kept] = leafValues[edge]!;
      moves[kept++] = moves[edge]!;
    }
    firstEdges[node + 1] = kept;
  }
}

/**
 * Node n is the book's position n. Its edges are the listed moves, which must be legal, and every other legal move that
 * reaches a position of the book or the flip of one.
 */
export function buildGraph(book: BookView, board: Board, onProgress?: (done: number) => void): BookGraph {
  const { size } = book;
  const index = new NodeIndex(size);
  for (let node = 0; node < size; node++) index.set(book.setupOf(node), node);

  const graph: BookGraph = {
    size,
    index,
    states: new Uint8Array(size),
    firstEdges: new Uint32Array(size + 1),
    children: new Int32Array(size),
    leafValues: new Int16Array(size),
    moves: new Uint16Array(size),
  };
  let end = 0;
  function addEdge(move: Move, value: number): void {
    if (end === graph.moves.length) {
      graph.children = withRoom(graph.children, end + 1);
      graph.leafValues = withRoom(graph.leafValues, end + 1);
      graph.moves = withRoom(graph.moves, end + 1);
    }
    graph.children[end] = LEAF;
    graph.leafValues[end] = value;
    graph.moves[end++] = move;
  }

  const listsNoMove = new Uint8Array(size);
  for (let node = 0; node < size; node++) {
    if (node % PROGRESS_STEP === 0) onProgress?.(node);
    const setup = book.setupOf(node);
    const legal = board.setSetup(setup).legalMoves();
    const first = end;
    for (const { move, value } of book.movesOf(node)) addEdge(move, clampValue(value));
    if (end === first && legal.length > 0) listsNoMove[node] = 1;
    index.forEachChild(setup, legal, (move, child) => {
      let edge = first;
      while (edge < end && graph.moves[edge] !== move) edge++;
      if (edge === end) addEdge(move, UNLISTED);
      graph.children[edge] = child;
    });
    graph.states[node] = legal.length === 0 ? MATED : board.inCheck ? IN_CHECK : QUIET;
    graph.firstEdges[node + 1] = end;
  }
  if (listsNoMove.includes(1)) dropEdgesIntoEmptyNodes(graph, listsNoMove);
  return graph;
}
