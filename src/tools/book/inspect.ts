import { formatMove, NO_MOVE } from "../../shogi/move.ts";
import { openBookFile } from "../../node/disk-books.ts";
import type { BookFile } from "../../engine/book/format/book-file.ts";
import { type BookFormat, identifyFormat } from "../../engine/book/format/identify.ts";
import { isWebUrl, openRemoteBook } from "../../engine/book/play/open-remote.ts";
import { MAX_QUICK_LOAD_BYTES, openBook, searchIn } from "../../engine/book/play/open.ts";
import { fetchPosition, type Probe, probeBooks, shareOf, totalCount } from "../../engine/book/play/probe.ts";
import { buildGraph, UNLISTED } from "./solve/build-graph.ts";
import { LEAF, Parents, peel } from "./solve/graph.ts";
import { loadBooks, type ToolContext } from "./store.ts";

type Range = [number, number] | null;

export interface BookStats {
  format: BookFormat;
  /** Whether a sample of the file is sorted and canonical. */
  onTheFly: boolean;
  positions: number;
  moves: number;
  /** Listed moves that leave the book. */
  leaves: number;
  /** Legal moves that reach a position of the book without being listed. */
  unlistedTranspositions: number;
  positionsReachingCycles: number;
  totalCount: number;
  plies: Range;
  values: Range;
  depths: Range;
  warnings: number;
}

export interface ProbeReport {
  sfen: string;
  /** Whether the moves come from the flipped position. */
  flipped: boolean;
  moves: { move: string; reply: string | null; value: number; depth: number; count: number; share: number }[];
}

function withFile<T>(path: string, work: (file: BookFile) => T): T {
  const file = openBookFile(path);
  try {
    return work(file);
  } finally {
    file.close?.();
  }
}

function widened(range: Range, value: number): Range {
  if (range && value >= range[0] && value <= range[1]) return range;
  return [Math.min(range?.[0] ?? value, value), Math.max(range?.[1] ?? value, value)];
}

export function bookStats(path: string, context: ToolContext): BookStats {
  const { book, warningCount } = loadBooks([path], context);
  const graph = buildGraph(book, context.board);
  const stats: BookStats = {
    ...withFile(path, (file) => {
      const search = searchIn(file, { ignoresPly: true, notify: context.warn });
      return { format: identifyFormat(file), onTheFly: search !== undefined && search.findFlaw() === undefined };
    }),
    positions: book.size,
    moves: book.moveCount,
    leaves: 0,
    unlistedTranspositions: 0,
    positionsReachingCycles: peel(graph, new Parents(graph)).reduce((rest, isAcyclic) => rest - isAcyclic, book.size),
    totalCount: 0,
    plies: null,
    values: null,
    depths: null,
    warnings: warningCount,
  };
  for (let edge = 0; edge < graph.firstEdges[graph.size]!; edge++) {
    if (graph.children[edge] === LEAF) stats.leaves++;
    else if (graph.leafValues[edge] === UNLISTED) stats.unlistedTranspositions++;
  }
  for (let index = 0; index < book.size; index++) {
    const moves = book.movesOf(index);
    stats.totalCount += totalCount(moves);
    stats.plies = widened(stats.plies, book.setupOf(index).ply);
    for (const { value, depth } of moves) {
      stats.values = widened(stats.values, value);
      stats.depths = widened(stats.depths, depth);
    }
  }
  return stats;
}

async function probeAt(path: string, { board, warn }: ToolContext): Promise<Probe> {
  const options = { onTheFly: false, ignoresPly: true, notify: warn };
  if (!isWebUrl(path))
    return withFile(path, (file) =>
      probeBooks([openBook(file, { ...options, onTheFly: file.size > MAX_QUICK_LOAD_BYTES })], board, true),
    );
  const book = await openRemoteBook(path, options);
  await fetchPosition([book], board.toSetup(), true).finally(() => book.close?.());
  return probeBooks([book], board, true);
}

/** What the engine would find for `position`, before it applies any limit. A large book is searched on the fly. */
export async function probeFile(path: string, position: string, context: ToolContext): Promise<ProbeReport> {
  const { board, warn } = context;
  board.setGame(position);
  const { moves, illegal, isFlipped } = await probeAt(path, context);
  for (const move of illegal) warn(`${formatMove(move)} is illegal here, and is left out`);
  return {
    sfen: board.sfen,
    flipped: isFlipped,
    moves: moves.map((entry) => ({
      ...entry,
      move: formatMove(entry.move),
      reply: entry.reply === NO_MOVE ? null : formatMove(entry.reply),
      share: shareOf(entry, moves),
    })),
  };
}
