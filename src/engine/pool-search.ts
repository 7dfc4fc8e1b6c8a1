// One search of one position on all threads (Lazy SMP).
import type { Board } from "../wasm/board.ts";
import type { TableView } from "../wasm/hash-table.ts";
import type { Move } from "../shogi/move.ts";
import { BLACK } from "../shogi/pieces.ts";
import { fromCentipawns } from "../shogi/score.ts";
import type { SearchJob, SearchLine, SearchOutcome } from "../wasm/searcher.ts";
import { fillFromTable } from "./full-line.ts";
import type { Limits } from "./limits.ts";
import type { OptionSet } from "./option-set.ts";
import { OPTIONS } from "./options.ts";
import type { Resources } from "./resources.ts";
import type { Progress, ProgressListener } from "./result.ts";
import { electLine } from "./vote.ts";

/** A draw must never outrank a win. */
const LARGEST_DRAW_SCORE = 27000;
const GLANCE_TABLE_BYTES = 2 ** 18;
/** One thread of a fast machine. */
const NODES_PER_MS = 1000;

export interface PoolRequest {
  board: Board;
  rootMoves: Move[];
  limits: Limits;
  /** The `performance.now()` at which the move's time began. */
  startedAt: number;
  /** The longest that the search can run, in milliseconds. */
  mostTime: number;
  onProgress: ProgressListener;
  /** Makes it a short search whose result depends neither on the number of threads nor on earlier searches. */
  glance?: { depth: number; lineCount: number } | undefined;
}

/** A corner of the table, emptied: what an analysis has left there would let a weak level see further. */
function tableForGlance(table: TableView, board: Board): TableView {
  const bytes = Math.min(table.bytes, GLANCE_TABLE_BYTES);
  board.core.bytes.fill(0, table.address, table.address + bytes);
  return { ...table, bytes };
}

function describeJob(
  { board, rootMoves, limits, mostTime, glance }: PoolRequest,
  options: OptionSet,
  resources: Resources,
): Omit<SearchJob, "position"> {
  const nodes = limits.infinite ? undefined : (limits.nodes ?? (options.get(OPTIONS.nodesLimit) || undefined));
  const mostNodes = Math.min(nodes ?? Infinity, mostTime * NODES_PER_MS * resources.threads.length);
  const table = resources.table.beginSearch(mostNodes);
  const maxMoves = options.get(OPTIONS.maxMovesToDraw);
  const drawValue = fromCentipawns(options.get(board.side === BLACK ? OPTIONS.drawValueBlack : OPTIONS.drawValueWhite));
  const depth = limits.depth ?? (options.get(OPTIONS.depthLimit) || Infinity);
  return {
    rootMoves,
    table: glance ? tableForGlance(table, board) : table,
    network: resources.networkAddress,
    // Past the limit every move would draw. A GUI that plays on still gets a good one.
    rules: { enteringKing: options.get(OPTIONS.enteringKingRule), maxMoves: board.ply > maxMoves ? 0 : maxMoves },
    drawScore: Math.max(-LARGEST_DRAW_SCORE, Math.min(LARGEST_DRAW_SCORE, drawValue)),
    everyMove: options.get(OPTIONS.generateAllLegalMoves),
    entersAbove: options.get(OPTIONS.enteringKingStyle)
      ? fromCentipawns(options.get(OPTIONS.enteringKingThreshold))
      : undefined,
    lineCount: glance?.lineCount ?? options.get(OPTIONS.multiPv),
    depth: limits.infinite ? undefined : Math.min(depth, glance?.depth ?? Infinity),
    nodes,
    stopsAtMate: !limits.infinite && limits.depth === undefined,
  };
}

/** Puts the line to play first. `outcomes` are the lines of the threads that lived, the reporting thread's first. */
function chooseLines(outcomes: SearchLine[][], isDepthFixed: boolean): SearchLine[] {
  const lines = outcomes[0] ?? [];
  const elected = lines.length === 1 && !isDepthFixed && electLine(outcomes.flatMap((other) => other.slice(0, 1)));
  return elected ? [elected] : lines;
}

/**
 * Searches until the limits or `resources.control` end it; the caller resets the control first. It has no lines only if
 * every thread died before its first report.
 */
export async function searchOnPool(request: PoolRequest, options: OptionSet, resources: Resources): Promise<Progress> {
  const { board, limits, startedAt } = request;
  const { control } = resources;
  const threads = resources.threads.slice(0, request.glance && 1);
  const job = describeJob(request, options, resources);
  const considers = options.get(OPTIONS.considerationMode);
  const isPastLimit = options.get(OPTIONS.maxMovesToDraw) !== job.rules.maxMoves;
  const present = (lines: SearchLine[], nodes: number): Progress => {
    board.core.exports.useTable(job.table.address, job.table.bytes, job.table.searchNumber);
    const shown = lines
      .slice(0, job.lineCount)
      .map((line) => (isPastLimit ? { ...line, score: job.drawScore } : line))
      .map((line) => (considers ? fillFromTable(board, job.table, line) : line));
    const hashfull = Math.floor((board.core.exports.hashfull() * job.table.bytes) / resources.table.bytes);
    return { lines: shown, nodes, time: performance.now() - startedAt, hashfull };
  };

  let reported: SearchLine[] = [];
  const onLines = ({ lines, nodes }: SearchOutcome): void => {
    reported = lines;
    request.onProgress(present(lines, nodes));
  };
  resources.noteUse();
  const runs = threads.map((thread, index) => {
    const task = {
      job: {
        ...job,
        position: thread.workspace.loadGame(board),
        ...(index > 0 && { depth: undefined, nodes: undefined }),
      },
      thread: index,
      threadCount: threads.length,
      elapsed: performance.now() - startedAt,
      reportInterval: considers || limits.infinite ? 0 : options.get(OPTIONS.pvInterval),
      reportsBounds: options.get(OPTIONS.outputFailLhPv),
    };
    return thread.run("search", task, onLines).catch(() => undefined);
  });
  const main = await runs[0];
  control.stop();
  const helpers = (await Promise.all(runs.slice(1))).filter((outcome) => outcome !== undefined);
  resources.dropDeadThreads();

  const outcomes = [main?.lines ?? reported, ...helpers.map((outcome) => outcome.lines)].filter(
    (lines) => lines.length > 0,
  );
  const nodes = main
    ? helpers.reduce((sum, outcome) => sum + outcome.nodes, main.nodes)
    : control.totalNodes(threads.length);
  return present(chooseLines(outcomes, Number.isFinite(job.depth)), nodes);
}
