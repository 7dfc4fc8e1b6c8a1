// The part of solving a mate that runs on a searching thread.
import type { Address } from "../../wasm/heap.ts";
import type { Move } from "../../shogi/move.ts";
import type { PostSearchLevel } from "../options.ts";
import type { TaskContext } from "../search-task.ts";
import { type Alternative, findAlternatives } from "./alternatives.ts";
import { findFirstProof } from "./first-proof.ts";
import { spendSparePieces, traceProof, traceShortest } from "./lines.ts";
import { type MateMemory, Prover } from "./prover.ts";

export interface MateTask {
  /** The first of a workspace's positions. */
  position: Address;
  memory: MateMemory;
  level: PostSearchLevel;
  /** In milliseconds from when the task arrives. */
  timeLimit: number;
  nodeLimit: number;
  /** Look for other mating moves along the line, with this many nodes for each. */
  alternativeNodes?: number | undefined;
}

export interface MateReport {
  /** `timeout` also while it still searches. */
  status: "mate" | "nomate" | "timeout";
  /** Empty without a mate. */
  moves: Move[];
  /** Whether it is proven that no mate is shorter and no defence longer. */
  isShortest: boolean;
  nodes: number;
  /** In thousandths. */
  hashfull: number;
  /** How often the table was full and dropped half of its entries. */
  collections: number;
  /** Only for a mate, and only if asked for. */
  alternatives?: Alternative[];
}

const REPORT_INTERVAL_MS = 1000;
/** `UpperBound` may spend this many nodes, and half of what the first proof took. */
const SHORTENING_NODES = 500_000;
/** Choosing between equally long defences may take this many, and a quarter of the work before it. */
const TIE_BREAK_NODES = 5000;
/** An easy problem is answered even if the time is up at once. */
const LEAST_NODES = 20_000;
/** A proof is no answer without its line, so reading the first one may run past a limit by this much. */
const GRACE_NODES = 100_000;

class Solver {
  private readonly prover: Prover;
  private readonly deadline: number;
  private found: Pick<MateReport, "status" | "moves" | "isShortest"> = {
    status: "timeout",
    moves: [],
    isShortest: false,
  };
  private nextReport = performance.now() + REPORT_INTERVAL_MS;
  private graceEnd = 0;

  constructor(
    private readonly task: MateTask,
    private readonly context: TaskContext<MateReport>,
  ) {
    this.deadline = performance.now() + task.timeLimit;
    const host = { shouldStop: () => this.shouldStop(), pause: context.pause };
    this.prover = new Prover(context.searcher, task.position, task.memory, host);
  }

  async run(): Promise<MateReport> {
    const { prover, task } = this;
    try {
      await this.solve();
      if (this.found.status !== "mate" || task.alternativeNodes === undefined) return this.summary;
      const alternatives = await findAlternatives(prover, this.found.moves, task.alternativeNodes);
      return { ...this.summary, alternatives };
    } finally {
      prover.close();
    }
  }

  private get summary(): MateReport {
    const { nodes, hashfull, collections } = this.prover;
    return { ...this.found, nodes, hashfull, collections };
  }

  private shouldStop(): boolean {
    const now = performance.now();
    if (now >= this.nextReport) {
      this.nextReport = now + REPORT_INTERVAL_MS;
      this.context.report(this.summary);
    }
    const { nodes } = this.prover;
    return (
      nodes >= this.graceEnd && (this.context.control.isStopped || now >= this.deadline || nodes >= this.task.nodeLimit)
    );
  }

  private async solve(): Promise<void> {
    const { prover } = this;
    const { level } = this.task;
    this.graceEnd = Math.min(LEAST_NODES, this.task.nodeLimit);
    const first = await findFirstProof(prover);
    if (first.outcome === "none") this.found = { ...this.found, status: "nomate" };
    if (first.outcome !== "mate") return;

    this.graceEnd = prover.nodes + GRACE_NODES;
    const line = await traceProof(prover, first.plies);
    this.graceEnd = 0;
    if (!line) return;
    this.found = { status: "mate", moves: line.moves, isShortest: line.plies === 1 };
    if (level === "None") return;
    this.context.report(this.summary);
    if (level === "UpperBound") prover.nodeLimit = prover.nodes * 1.5 + SHORTENING_NODES;
    await this.shorten(line.plies);
  }

  /** Searches for a mate two plies shorter, until there is none. */
  private async shorten(provenPlies: number): Promise<void> {
    const { prover } = this;
    let plies = provenPlies;
    while (plies > 1) {
      prover.popTo(0);
      const shorter = await prover.search(plies - 2);
      if (shorter.outcome === "longer") break;
      const line = shorter.outcome === "mate" ? await traceProof(prover, shorter.plies) : undefined;
      if (!line) return;
      plies = line.plies;
      this.found = { status: "mate", moves: line.moves, isShortest: false };
    }
    prover.popTo(0);
    const moves = await traceShortest(prover, plies);
    if (!moves) return;
    prover.nodeLimit = prover.nodes * 1.25 + TIE_BREAK_NODES;
    this.found = { status: "mate", moves: await spendSparePieces(prover, moves), isShortest: true };
  }
}

export function runMateTask(task: MateTask, context: TaskContext<MateReport>): Promise<MateReport> {
  return new Solver(task, context).run();
}
