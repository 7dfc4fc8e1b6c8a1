// What `tsubame mate` says about one problem. With --json it is printed as it is.
import { describeMate, type MateDescription } from "../../engine/mate/describe.ts";
import type { MateReport } from "../../engine/mate/task.ts";
import type { PostSearchLevel } from "../../engine/options.ts";
import { loadCore } from "../../node/platform.ts";
import { warnOnce } from "../../node/terminal.ts";
import { formatLine, type Notation } from "../../records/notation.ts";
import { formatMove } from "../../shogi/move.ts";
import { MEGABYTE, OutOfMemoryError } from "../../wasm/heap.ts";
import type { JobKind } from "../kit/job.ts";
import { LocalSolver } from "../kit/local-solver.ts";
import type { Problem } from "./problems.ts";
import { describeSoundness, type Soundness } from "./soundness.ts";

export interface SolverSettings {
  hashMegabytes: number;
  timeLimit: number;
  nodeLimit?: number | undefined;
  /** By default the leading line is improved for as long as the limits allow, and the other one briefly. */
  level?: PostSearchLevel | undefined;
  checks: boolean;
  checkNodes?: number | undefined;
  withVariations: boolean;
  notation: Notation;
}

export interface Answer extends MateDescription {
  sfen: string;
  check?: Soundness;
  /** For a side to move that is in check and has no mate: its longest defence, if it is lost. */
  defence?: MateDescription;
  variations?: { ply: number; moves: string[] }[];
}

export interface MateJob {
  index: number;
  problem: Problem;
  settings: SolverSettings;
}

export const MATE_JOB: JobKind<MateJob, Answer> = { name: "mate", runsOn: "thread" };

export function openSolver(wanted: number): LocalSolver {
  for (let megabytes = wanted; ; megabytes = Math.floor(megabytes * 0.75)) {
    try {
      const solver = new LocalSolver(loadCore(), megabytes * MEGABYTE);
      if (megabytes < wanted) warnOnce(`warning: only ${megabytes} of ${wanted} MB could be allocated`);
      return solver;
    } catch (error) {
      if (!(error instanceof OutOfMemoryError) || megabytes === 1) throw error;
    }
  }
}

export async function answer(
  solver: LocalSolver,
  { problem, settings }: MateJob,
  onProgress?: (report: MateReport) => void,
): Promise<Answer> {
  const { sfen, rules, defends, solution } = problem;
  const { timeLimit, nodeLimit = Infinity, level, checks, withVariations, notation } = settings;
  const name = (moves: readonly string[]) => (notation === "usi" ? [...moves] : formatLine(sfen, moves, notation));
  const startedAt = performance.now();
  const elapsed = (): number => performance.now() - startedAt;
  const common = { rules, level: level ?? "MinLength", fullLineLevel: level ?? "UpperBound", onProgress } as const;
  const check = checks ? { solution, nodes: settings.checkNodes } : undefined;
  const asked = { defends, check, withAlternatives: checks, withVariations };
  const report = await solver.solve(sfen, { ...common, ...asked, timeLimit, nodeLimit });

  const { moves, alternatives, variations } = report;
  const result: Answer = { sfen, ...describeMate(report, elapsed(), defends, name) };
  if (alternatives) result.check = describeSoundness(solver.board, moves, alternatives, notation);
  if (variations)
    result.variations = variations.map(({ index, moves }) => ({ ply: index + 1, moves: moves.map(formatMove) }));
  if (report.status === "nomate" && !defends && solver.board.inCheck) {
    const left = { timeLimit: timeLimit - elapsed(), nodeLimit: nodeLimit - report.nodes };
    const defence = await solver.solve(sfen, { ...common, ...left, defends: true });
    if (defence.status === "mate") result.defence = describeMate(defence, elapsed(), true, name);
  }
  return result;
}
