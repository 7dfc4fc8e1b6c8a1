// Solves problems on several cores, and reports them in the order in which they were listed.
import { InputError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import type { MateReport } from "../../engine/mate/task.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { print, warn } from "../../node/terminal.ts";
import { formatLine } from "../../records/notation.ts";
import { encodeRecord } from "../../records/write/encode.ts";
import { formatMove } from "../../shogi/move.ts";
import type { Destination } from "../kit/destination.ts";
import { inOrder } from "../kit/in-order.ts";
import { type JobRunner, runJobs } from "../kit/job.ts";
import { localRunner } from "../kit/local-runner.ts";
import { displayName } from "../kit/record-files.ts";
import { type Answer, answer, MATE_JOB, type MateJob, openSolver, type SolverSettings } from "./answer.ts";
import type { Listing, Problem } from "./problems.ts";
import { solvedRecord } from "./record.ts";
import { formatAnswer } from "./text.ts";
import type { Tally, Words } from "./words.ts";

/** Of a line that is still being improved. A terminal's row holds no more, even in Japanese. */
const SHOWN_PLIES = 3;

export interface Presentation {
  json: boolean;
  words: Words;
  destination: Destination | undefined;
}

/** On the calling thread, which alone can show a line while it is still being improved. */
function ownRunner(hashMegabytes: number, onProgress: (report: MateReport) => void): JobRunner<MateJob, Answer> {
  const solver = openSolver(hashMegabytes);
  return { concurrency: 1, run: (job) => answer(solver, job, onProgress), close: () => Promise.resolve() };
}

function writeRecord(listing: Listing, found: Answer, { destination, words }: Presentation): void {
  if (!destination) return;
  const { path, name, headers = name === undefined ? [] : [["作品名", name]] } = listing;
  const format = destination.extension === "kifu" ? "kifu" : "kif";
  const { bytes, lost } = encodeRecord(solvedRecord(found, headers, words), format);
  const written = destination.write({ ...listing, path: path || "problem" }, format, bytes);
  if (lost.length > 0) warn(`warning: ${written}: Shift_JIS lacks ${lost.join(" ")}`);
}

export async function solveAll(
  listings: Listing[],
  settings: SolverSettings,
  threads: number,
  presentation: Presentation,
): Promise<Tally> {
  const { json, words } = presentation;
  const tally: Tally = { mate: 0, nomate: 0, timeout: 0, bad: 0, sound: 0, flawed: 0, unsettled: 0 };
  const progress = new ProgressLine();
  const isCollection = listings.length > 1;
  const hasSeveralFiles = listings.some(({ path }) => path !== listings[0]!.path);
  let done = 0;

  function report(index: number, found: Answer | InputError): void {
    const listing = listings[index]!;
    const { path, name } = listing;
    progress.clear();
    if (found instanceof InputError) {
      tally.bad++;
      return warn(`tsubame: ${found.message}`);
    }
    tally[found.status]++;
    if (found.verdict) tally[found.verdict.result]++;
    const source = path ? displayName(path) : undefined;
    const title = printable([hasSeveralFiles && source, name !== String(index + 1) && name].filter(Boolean).join(" "));
    const label = isCollection ? `${index + 1}${title && ` (${title})`}: ` : "";
    if (json) print(JSON.stringify({ ...found, number: index + 1, source, name }));
    else print(label + formatAnswer(found, settings.notation, words).join("\n"));
    writeRecord(listing, found, presentation);
  }
  const ordered = inOrder<[number, Answer | InputError]>(0, (result) => report(...result));
  function finish(found: Answer | InputError, { index }: { index: number }): void {
    ordered([index, found], { index });
    if (isCollection) progress.update(words.progress(++done, listings.length));
  }
  function* jobs(): Generator<MateJob> {
    for (const [index, { problem }] of listings.entries()) {
      if (problem instanceof InputError) finish(problem, { index });
      else yield { index, problem, settings };
    }
  }
  function showProgress({ status, moves, tsume, nodes }: MateReport): void {
    const line = (tsume?.moves ?? moves).map(formatMove);
    const { sfen } = listings[done]!.problem as Problem;
    const start = formatLine(sfen, line.slice(0, SHOWN_PLIES), settings.notation).join(" ");
    const soFar = status === "mate" ? `${words.soFar(nodes, line.length)}: ${start}` : words.soFar(nodes);
    progress.update(isCollection ? `${words.progress(done, listings.length)}: ${soFar}` : soFar);
  }

  const isAlone = threads === 1 || !isCollection;
  const runner = isAlone ? ownRunner(settings.hashMegabytes, showProgress) : localRunner(MATE_JOB, threads);
  try {
    await runJobs(runner, jobs(), finish);
  } finally {
    progress.clear();
    await runner.close();
  }
  if (isCollection)
    (json ? warn : print)(
      words.summary(listings.length, tally) + (settings.checks ? `; ${words.verdictSummary(tally)}` : ""),
    );
  return tally;
}
