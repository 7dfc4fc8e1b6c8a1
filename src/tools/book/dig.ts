import { existsSync } from "node:fs";
import { InputError } from "../../base/errors.ts";
import { Book } from "../../engine/book/book.ts";
import type { Evaluation } from "../../node/evaluation.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { type Move, NO_MOVE } from "../../shogi/move.ts";
import { FileInUseError } from "../../node/safe-write.ts";
import { parseSfen } from "../../shogi/sfen.ts";
import type { JobKind, JobRunner } from "../kit/job.ts";
import { runJobsUntil } from "../kit/run-jobs-until.ts";
import { counted } from "./commands.ts";
import { nextPositions } from "./solve/next.ts";
import { solveBook } from "./solve/solved-book.ts";
import { hasRepliesOrCounts, loadBooks, saveBook, type ToolContext } from "./store.ts";

export interface AnalysisSettings {
  evaluation: Evaluation;
  lineCount: number;
  nodes?: number | undefined;
  depth?: number | undefined;
}

export interface AnalysisRequest extends AnalysisSettings {
  sfen: string;
}

/** The best moves, with values in centipawns. Empty if there is no legal move. */
export type Analysis = { move: Move; value: number }[];

export const BOOK_ANALYSIS: JobKind<AnalysisRequest, Analysis> = { name: "book-analysis", runsOn: "thread" };

export interface DigPlan {
  analysis: AnalysisSettings;
  roots: readonly GameLine[];
  noise: number;
  seed: number;
  maxPly?: number | undefined;
  /** The size at which the book is finished. */
  positions?: number | undefined;
  /** How many positions to analyse between two solvings. */
  batch?: number | undefined;
  /** Ends the digging. What has been analysed is saved. */
  signal?: AbortSignal | undefined;
}

const MIN_SAVE_INTERVAL_MS = 1000;
const RETRY_INTERVAL_MS = 60_000;
/** Saving takes at most one part in this many of the time. */
const TIME_PER_SAVE_TIME = 20;

/** Enough to keep every core busy, and to keep solving a small part of the work as the book grows. */
function defaultBatch(size: number, concurrency: number): number {
  return Math.max(16, 4 * concurrency, Math.ceil(size / 100));
}

function openForDigging(path: string, context: ToolContext): Book {
  if (!existsSync(path)) return new Book();
  const { book, commentCount } = loadBooks([path], context);
  if (commentCount === 0 && !hasRepliesOrCounts(book)) return book;
  throw new InputError(
    `${path} holds comments, replies or counts, which digging would discard. Dig a copy made with \`tsubame book solve\``,
  );
}

/** Grows the book at `path`, which is at every moment a whole, sorted and solved book. Digging it again resumes. */
export async function dig(
  path: string,
  plan: DigPlan,
  runner: JobRunner<AnalysisRequest, Analysis>,
  context: ToolContext,
): Promise<string> {
  const { board } = context;
  const { positions = Infinity, roots, signal } = plan;
  const book = openForDigging(path, context);
  const startedAt = performance.now();
  let analysed = 0;
  let saved = 0;
  let saveAt = startedAt + MIN_SAVE_INTERVAL_MS;

  function save(): void {
    if (saved === analysed) return;
    const before = performance.now();
    saveBook(path, solveBook(book, board), { isSorted: true, showsCounts: false });
    saved = analysed;
    saveAt = performance.now() + Math.max(MIN_SAVE_INTERVAL_MS, (performance.now() - before) * TIME_PER_SAVE_TIME);
  }

  function add(analysis: Analysis, { sfen }: AnalysisRequest): void {
    const setup = parseSfen(sfen);
    const index = book.addPosition(setup);
    for (const { move, value } of analysis) book.addMove(index, { move, reply: NO_MOVE, value, depth: 0, count: 1 });
    const rate = Math.round((++analysed * 60_000) / (performance.now() - startedAt));
    context.report(`${counted(book.size, "position")}, ${analysed} new, ${rate} a minute; last at ply ${setup.ply}`);
    try {
      if (performance.now() >= saveAt) save();
    } catch (error) {
      // On Windows, an engine that plays from the book may keep it for a while.
      if (!(error instanceof FileInUseError)) throw error;
      context.warn(`${error.message}. Digging goes on`);
      saveAt = performance.now() + RETRY_INTERVAL_MS;
    }
  }

  try {
    while (book.size < positions && !signal?.aborted) {
      const batch = Math.min(plan.batch ?? defaultBatch(book.size, runner.concurrency), positions - book.size);
      const round = { count: Math.ceil(batch / roots.length), seed: plan.seed + book.size, attempts: Infinity };
      const sfens = nextPositions(book, board, { ...plan, ...round }).slice(0, positions - book.size);
      if (sfens.length === 0) {
        context.warn("every line from the roots has been dug to its end");
        break;
      }
      const requests = sfens.map((sfen) => ({ ...plan.analysis, sfen }));
      await runJobsUntil(signal, runner, requests, add);
    }
  } finally {
    save();
  }
  return `analysed ${counted(analysed, "position")}; ${path} holds ${counted(book.size, "position")}`;
}
