import { InputError, withPlace } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { analyzeGame } from "../../review/analyze-game.ts";
import type { AnalysisLimits, GameAnalysis, ReviewEngine } from "../../review/types.ts";
import { entriesOf, type Entry, type Source, titleOf } from "../kit/record-files.ts";

const BAR_WIDTH = 24;

export interface Batch {
  sources: Source[];
  engine: ReviewEngine;
  limits: AnalysisLimits;
  /** How many searches can run at once. */
  threads: number;
  /** Called in the order of the input. An InputError that it throws fails that game only. */
  onGame(entry: Entry, analysis: GameAnalysis): void;
}

export function warn(message: string): void {
  process.stderr.write(`tsubame: ${printable(message)}\n`);
}

function progressText(done: number, total: number, title: string): string {
  const bar = "#".repeat(Math.round((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
  return `[${bar}] ${done}/${total} positions  ${printable(title)}`;
}

/** Holds only the games that are being searched, so memory does not grow with the batch. */
export async function runBatch(batch: Batch): Promise<{ analyzed: number; failed: number }> {
  const { sources, limits, threads } = batch;
  const { search, solveMate } = batch.engine;
  const progress = new ProgressLine();
  const tally = { analyzed: 0, failed: 0 };
  // Twice the threads, since a move that waits for its neighbour's search would leave one idle.
  const concurrency = 2 * threads;
  const running: { size: number; finish(): Promise<void> }[] = [];

  function fail(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    progress.clear();
    warn(error.message);
    tally.failed++;
  }

  function start(entry: Entry, fileNumber: number): void {
    const size = entry.game.line.moves.length + 1;
    const title = (sources.length > 1 ? `file ${fileNumber}/${sources.length}  ` : "") + titleOf(entry);
    let done = 0;
    const onPosition = (): void => progress.update(progressText(++done, size, title));
    const outcome = Promise.allSettled([
      analyzeGame(entry.game.line, search, { ...limits, solveMate, concurrency, onPosition }),
    ]);
    async function finish(): Promise<void> {
      const [result] = await outcome;
      progress.clear();
      entry.game.warnings.forEach(({ message }) => warn(`warning: ${message}`));
      withPlace(titleOf(entry), () => {
        if (result.status === "rejected") throw result.reason;
        batch.onGame(entry, result.value);
      });
      tally.analyzed++;
    }
    running.push({ size, finish });
  }

  /** Short games and single positions run side by side, so that they too use every core. */
  async function drainTo(positions: number): Promise<void> {
    while (running.reduce((sum, { size }) => sum + size, 0) > positions) await running.shift()!.finish().catch(fail);
  }

  for (const [index, source] of sources.entries()) {
    for (const entry of entriesOf(source)) {
      if (entry instanceof InputError) fail(entry);
      else start(entry, index + 1);
      await drainTo(concurrency);
    }
  }
  await drainTo(0);
  return tally;
}
