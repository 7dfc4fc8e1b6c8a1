import type { Board } from "../../../wasm/board.ts";
import type { GameLine } from "../../../shogi/game-line.ts";
import { BLACK } from "../../../shogi/pieces.ts";
import { gaussian, seededRandom } from "../../../base/random.ts";
import { MAX_DEPTH } from "../../../shogi/score.ts";
import type { Setup } from "../../../shogi/setup.ts";
import { formatSfen } from "../../../shogi/sfen.ts";
import { type BookView, flipMove, flipSetup } from "../../../engine/book/entry.ts";
import { encodeKey, KEY_WORDS } from "../../../engine/book/key.ts";
import { buildGraph, clampValue } from "./build-graph.ts";
import { Frontier, NO_EDGE } from "./frontier.ts";
import { type Graph, LEAF, MATED } from "./graph.ts";
import { solveGraph } from "./solver.ts";

export const DEFAULT_MAX_PLY = MAX_DEPTH;
const ATTEMPTS_PER_POSITION = 10;

export interface NextOptions {
  roots: readonly GameLine[];
  /** For each root. */
  count: number;
  /** The deviation, in centipawns, of the number added to all leaves of a position. */
  noise: number;
  seed: number;
  /** No position with a later move number is listed. */
  maxPly?: number | undefined;
  /** For each root. A line that repeats, or ends in a mate or a listed position, uses one up. */
  attempts?: number | undefined;
}

/** The noise depends on the position and not on its place, so sorting a book does not change the result. */
function addNoise({ size, firstEdges, leafValues }: Graph, book: BookView, { noise, seed }: NextOptions): void {
  const key = new Int32Array(KEY_WORDS);
  for (let node = 0; node < size; node++) {
    encodeKey(book.setupOf(node), key);
    const shift = Math.trunc(gaussian(seededRandom(seed, ...key)) * noise);
    for (let edge = firstEdges[node]!; edge < firstEdges[node + 1]!; edge++)
      leafValues[edge] = clampValue(leafValues[edge]! + shift);
  }
}

/** The same for a position and its flip, at any ply. */
function identityOf(setup: Setup): string {
  return formatSfen({ ...(setup.side === BLACK ? setup : flipSetup(setup)), ply: 1 });
}

/** The positions most worth analysing, as SFENs: where the best line leaves the book, then the next best, and so on. */
export function nextPositions(book: BookView, board: Board, options: NextOptions): string[] {
  const { count, maxPly = DEFAULT_MAX_PLY, attempts = count * ATTEMPTS_PER_POSITION } = options;
  const graph = buildGraph(book, board);
  if (options.noise > 0) addNoise(graph, book, options);
  const frontier = new Frontier(solveGraph(graph));
  const found = new Map<string, string>();

  function listBoard(): void {
    const setup = board.toSetup();
    if (!found.has(identityOf(setup))) found.set(identityOf(setup), formatSfen(setup));
  }

  /** Takes the last edge off the best line. The root must have an edge left. */
  function followBestLine(root: number): void {
    const path = new Set<number>();
    for (let node = root; ;) {
      path.add(node);
      const edge = frontier.bestEdge(node);
      const isFlipped = book.setupOf(node).side !== board.side;
      board.push(isFlipped ? flipMove(graph.moves[edge]!) : graph.moves[edge]!);
      const child = graph.children[edge]!;
      if (child === LEAF && board.ply <= maxPly) listBoard();
      if (child === LEAF || path.has(child) || board.ply >= maxPly || graph.states[child] === MATED)
        return frontier.remove(node, edge);
      node = child;
    }
  }

  for (const game of options.roots) {
    const setup = board.setGame(game).toSetup();
    const root = graph.index.get(setup);
    const isKnown =
      root !== LEAF && (graph.states[root] === MATED || graph.firstEdges[root]! < graph.firstEdges[root + 1]!);
    if (!isKnown) listBoard();
    const goal = found.size + count;
    for (
      let left = isKnown ? attempts : 0;
      left > 0 && found.size < goal && frontier.bestEdge(root) !== NO_EDGE;
      left--
    ) {
      board.setSetup(setup);
      followBestLine(root);
    }
  }
  return [...found.values()];
}
