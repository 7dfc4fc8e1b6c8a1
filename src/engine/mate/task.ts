// The part of solving a mate that runs on a searching thread.
import type { Address } from "../../wasm/heap.ts";
import type { Move } from "../../shogi/move.ts";
import type { PostSearchLevel } from "../options.ts";
import type { TaskContext } from "../search-task.ts";
import { type Alternative, findAlternatives } from "./alternatives.ts";
import { BestPlay, type MateLine } from "./best-play.ts";
import { findFirstProof } from "./first-proof.ts";
import { type MateMemory, type MateRules, Prover } from "./prover.ts";
import { findVariations, type Variation } from "./variations.ts";
import {
  CHECK_NODES,
  type CheckRequest,
  FLAWED_NODES_PER_PLY,
  judgeSolution,
  NO_MATE,
  type Verdict,
} from "./verdict.ts";

export interface MateQuestion {
  /** The count that leads. By default `game`; `tsume` adds a second line. */
  rules?: MateRules | undefined;
  /** The side to move is in check, and is the one to be mated. */
  defends?: boolean | undefined;
  /** Under tsume rules, the level for the line that counts every move. By default the same as for the other. */
  fullLineLevel?: PostSearchLevel | undefined;
  check?: CheckRequest | undefined;
  /** With `check`: also list the other mating moves along the full line. */
  withAlternatives?: boolean | undefined;
  /** Along the solution that is checked, or else along the solver's own. */
  withVariations?: boolean | undefined;
}

export interface MateTask extends MateQuestion {
  /** The first of a workspace's positions. */
  position: Address;
  memory: MateMemory;
  level: PostSearchLevel;
  /** In milliseconds from when the task arrives. */
  timeLimit: number;
  nodeLimit: number;
}

/** Its own line counts every legal move, and is empty without a mate. */
export interface MateReport extends MateLine {
  /** `timeout` also while it still searches. */
  status: "mate" | "nomate" | "timeout";
  /** For a mate under tsume rules. */
  tsume?: MateLine | undefined;
  /** For a defender to move that is not mated. */
  escape?: Move;
  nodes: number;
  /** In thousandths. */
  hashfull: number;
  /** How often the table was full and dropped half of its entries. */
  collections: number;
  /** These three only if asked for. */
  alternatives?: Alternative[];
  verdict?: Verdict | undefined;
  variations?: Variation[];
}

const NO_LINE: MateLine = { moves: [], isShortest: false, provenFrom: 0 };
const REPORT_INTERVAL_MS = 1000;
/** `UpperBound` may spend this many nodes, and half of what the first proof took. */
const SHORTENING_NODES = 500_000;
/** Choosing between equally long defences may take this many, and a quarter of the work before it. */
const TIE_BREAK_NODES = 5000;
/** An easy problem is answered even if the time is up at once. */
const LEAST_NODES = 20_000;
/** A proof is no answer without its line, so reading the first one may run past a limit by this much. */
const GRACE_NODES = 100_000;
/** Of the limits, what the line may take when there is more to do after it. */
const SHARE_BEFORE_CHECK = 0.4;
const SHARE_BEFORE_VARIATIONS = 0.9;

class Solver {
  private readonly prover: Prover;
  private readonly rules: MateRules;
  private readonly startedAt = performance.now();
  private readonly plays: Partial<Record<MateRules, BestPlay | undefined>> = {};
  private readonly found: Pick<MateReport, "status" | "escape" | "alternatives" | "verdict" | "variations"> = {
    status: "timeout",
  };
  private nextReport = this.startedAt + REPORT_INTERVAL_MS;
  private graceEnd = 0;
  private share = 1;

  constructor(
    private readonly task: MateTask,
    private readonly context: TaskContext<MateReport>,
  ) {
    this.rules = task.rules ?? "game";
    const host = { shouldStop: () => this.shouldStop(), pause: context.pause };
    this.prover = new Prover(context.searcher, task.position, task.memory, host, task.defends ?? false);
  }

  async run(): Promise<MateReport> {
    const { prover, task, found, rules } = this;
    try {
      this.share = task.check ? SHARE_BEFORE_CHECK : task.withVariations ? SHARE_BEFORE_VARIATIONS : 1;
      await this.solve();
      this.share = 1;
      const line = this.lineBy(rules);
      const main = task.check?.solution ?? line?.moves;
      if (line && main && task.withVariations) found.variations = await findVariations(prover, rules, main);
      if (task.check) found.verdict = await this.judge(task.check, line);
      if (task.check && found.status === "timeout") {
        // The first proof gets the time that the verdict left.
        await this.solve();
        if (this.summary.status !== "timeout" && !task.check.solution)
          found.verdict = await this.judge(task.check, this.lineBy(rules));
      }
      if (this.plays.game && task.withAlternatives) found.alternatives = await this.alternatives(this.plays.game.line);
      return this.summary;
    } finally {
      prover.close();
    }
  }

  private get summary(): MateReport {
    const { nodes, hashfull, collections } = this.prover;
    const tsume = this.lineBy("tsume");
    // With a spread first, V8 would make new hidden classes at each call, which only a full collection frees.
    return { tsume, nodes, hashfull, collections, ...this.found, ...(this.lineBy("game") ?? NO_LINE) };
  }

  /** The full line is a solution by tsume rules too, so theirs need never be the longer. */
  private lineBy(rules: MateRules): MateLine | undefined {
    const [line, full] = [this.plays[rules]?.line, this.plays.game?.line];
    return line && full && full.moves.length < line.moves.length ? full : line;
  }

  private shouldStop(): boolean {
    const now = performance.now();
    if (now >= this.nextReport) {
      this.nextReport = now + REPORT_INTERVAL_MS;
      this.context.report(this.summary);
    }
    const { nodes } = this.prover;
    const { timeLimit, nodeLimit } = this.task;
    const isSpent = now - this.startedAt >= timeLimit * this.share || nodes >= nodeLimit * this.share;
    return nodes >= this.graceEnd && (this.context.control.isStopped || isSpent);
  }

  private async solve(): Promise<void> {
    const { prover, task, plays, rules } = this;
    this.graceEnd = Math.min(LEAST_NODES, task.nodeLimit);
    prover.popTo(0);
    const first = await findFirstProof(prover);
    if (first.outcome === "none") this.found.status = "nomate";
    if (first.outcome === "none" && task.defends) this.found.escape = first.move;
    if (first.outcome !== "mate") return;

    const shorteningNodes = SHORTENING_NODES + prover.nodes / 2;
    this.graceEnd = prover.nodes + GRACE_NODES;
    const game = await BestPlay.trace(prover, "game", first.plies);
    prover.popTo(0);
    const leading = game && rules === "tsume" ? await BestPlay.trace(prover, rules, game.plies) : game;
    this.graceEnd = 0;
    if (!game || !leading) return;
    this.found.status = "mate";
    Object.assign(plays, { game, [rules]: leading });
    if (task.level === "None") return;

    this.context.report(this.summary);
    const isDone = await this.polish(leading, shorteningNodes, false);
    if (leading !== game) await this.polish(game, shorteningNodes, false);
    if (!isDone && task.level === "MinLength") await this.polish(leading, shorteningNodes, true);
    if (leading !== game && (task.fullLineLevel ?? task.level) === "MinLength")
      await this.polish(game, shorteningNodes, true);
  }

  /** Spends about `nodes` on a line, and with `persists` ever more. Returns whether nothing is left to try. */
  private async polish(play: BestPlay, nodes: number, persists: boolean): Promise<boolean> {
    const { prover } = this;
    for (; ; nodes *= 2) {
      const end = prover.nodes + nodes;
      const isDone = await prover.within(nodes, () => play.improve());
      const wantsMore = persists && !isDone && prover.nodes >= end;
      await prover.within(TIE_BREAK_NODES + Math.min(prover.nodes, nodes) / 4, () => play.breakTies());
      if (!wantsMore) return isDone;
    }
  }

  private alternatives({ moves }: MateLine): Promise<Alternative[]> {
    const { prover } = this;
    const nodesEach = this.task.check?.nodes;
    const isBrief = nodesEach === undefined && this.found.verdict?.result === "flawed";
    const nodes = isBrief ? (FLAWED_NODES_PER_PLY * (moves.length + 1)) / 2 : Infinity;
    return prover.within(nodes, () => findAlternatives(prover, moves, nodesEach ?? CHECK_NODES));
  }

  private async judge({ solution, nodes }: CheckRequest, own?: MateLine): Promise<Verdict> {
    const { prover, rules } = this;
    const isNoMate = this.found.status === "nomate";
    const moves = solution ?? own?.moves;
    if (!moves) return isNoMate ? NO_MATE : { result: "unsettled", solution: [], flaws: [], open: [] };
    const verdict = await judgeSolution(prover, rules, moves, nodes);
    if (isNoMate && !verdict.flaws.some(({ kind }) => kind === "noMate"))
      return { ...verdict, result: "flawed", flaws: [...NO_MATE.flaws, ...verdict.flaws] };
    // Flaws of a line that may not be best play say nothing certain about the problem.
    const isDoubtful = !solution && !own!.isShortest && verdict.result === "flawed";
    return isDoubtful ? { ...verdict, result: "unsettled" } : verdict;
  }
}

export function runMateTask(task: MateTask, context: TaskContext<MateReport>): Promise<MateReport> {
  return new Solver(task, context).run();
}
