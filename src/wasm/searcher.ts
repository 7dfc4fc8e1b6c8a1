import type { TableView } from "./hash-table.ts";
import type { Address } from "./heap.ts";
import { DECLARE_WIN, type Move } from "../shogi/move.ts";
import { ENTERING_KING_RULES, type Rules } from "../shogi/rules.ts";
import { MAX_DEPTH, type Score } from "../shogi/score.ts";
import { Suspender } from "./suspender.ts";
import { type CoreExports, instantiate, type Program } from "./wasm.ts";
import type { WorkspaceView } from "./workspace.ts";

export type Bound = "exact" | "lower" | "upper";

/** A root move with its score and best line. */
export interface SearchLine {
  /** Never empty. */
  moves: Move[];
  score: Score;
  bound: Bound;
  depth: number;
  selectiveDepth: number;
}

/** One search on one thread. It can be posted to a worker. */
export interface SearchJob {
  /** From `Workspace.loadGame`. */
  position: Address;
  /** Legal, distinct, and at least one. */
  rootMoves: Move[];
  table: TableView;
  /** 0 for the hand-written evaluation. */
  network: Address;
  rules: Rules;
  /** For the side to move at the root. */
  drawScore: Score;
  /** Also search the non-promotions that never help in play. */
  everyMove: boolean;
  /** Turns the entering-king style on, with its threshold. It changes the keys of the game at `position`. */
  entersAbove?: Score | undefined;
  lineCount: number;
  depth?: number | undefined;
  nodes?: number | undefined;
  /** End as soon as a mate is certain. */
  stopsAtMate: boolean;
}

export interface SearchObserver {
  /** Asked about every thousand nodes. */
  shouldStop?(nodes: number): boolean;
  /** Asked between iterations. `timeScale`, around 1, is how much of its planned time the move deserves. */
  shouldDeepen?(timeScale: number): boolean;
  /** After each iteration, and when a single line's score falls outside its window. */
  onLines?(lines: SearchLine[]): void;
}

export interface SearchOutcome {
  /** Best first; at least one. */
  lines: SearchLine[];
  nodes: number;
}

/** Word offsets in assembly/search/root-moves.ts's RootMove. */
const ROOT_MOVE = { score: 5, bound: 6, depth: 7, selectiveDepth: 8, lineLength: 10, line: 12 };
const BOUNDS: readonly Bound[] = ["exact", "upper", "lower", "exact"];

/** An instance of the core that searches in one workspace. */
export class Searcher {
  readonly exports: CoreExports;
  /** Runs long calls in slices, in the single build. */
  readonly suspender: Suspender;
  private observer: SearchObserver = {};
  private lastFullSet: SearchLine[] = [];

  /** `parameters` apply to the tuning build only. */
  constructor(
    readonly program: Program,
    workspace: WorkspaceView,
    parameters: Record<string, number> = {},
  ) {
    this.exports = instantiate(program, {
      checkpoint: (nodes) => !this.suspender.interrupts() && (this.observer.shouldStop?.(nodes) ?? false),
      shouldDeepen: (timeScale) => this.observer.shouldDeepen?.(timeScale) ?? true,
      reportLines: (count) => this.reportLines(count),
      tunable: ({ name, value }) => parameters[name] ?? value,
    });
    this.exports.attachThread(workspace.block);
    this.suspender = new Suspender(this.exports, program.memory, workspace.suspension);
  }

  get nodes(): number {
    return this.exports.searchedNodes();
  }

  /** Blocks until the search ends. */
  search(job: SearchJob, observer: SearchObserver = {}): SearchOutcome {
    this.observer = observer;
    this.begin(job)();
    return this.finish(job);
  }

  /** Makes any long call into the core, with `observer` at its checkpoint. See `Suspender.run` for `pause`. */
  async runObserved(call: () => void, observer: SearchObserver, pause?: () => Promise<void>): Promise<void> {
    this.observer = observer;
    await this.suspender.run(call, pause);
  }

  /** The same search as `search`. The single build awaits `pause` every few milliseconds. */
  async searchInSlices(job: SearchJob, observer: SearchObserver, pause?: () => Promise<void>): Promise<SearchOutcome> {
    await this.runObserved(this.begin(job), observer, pause);
    return this.finish(job);
  }

  private begin(job: SearchJob): () => void {
    const { exports } = this;
    const { table, rules, position } = job;
    exports.useTable(table.address, table.bytes, table.searchNumber);
    exports.setRules(
      Number(job.everyMove),
      ENTERING_KING_RULES.indexOf(rules.enteringKing),
      rules.maxMoves || 2 ** 30,
      job.drawScore,
    );
    exports.setStyle(position, Number(job.entersAbove !== undefined), job.entersAbove ?? 0);
    exports.clearRootMoves();
    for (const move of job.rootMoves) exports.addRootMove(exports.legalMoveFrom(position, move));
    this.lastFullSet = [];
    const depth = Math.max(1, Math.min(job.depth ?? MAX_DEPTH, MAX_DEPTH));
    const nodes = Math.min(job.nodes ?? Infinity, Number.MAX_SAFE_INTEGER);
    const lineCount = Math.min(job.lineCount, job.rootMoves.length);
    return () => exports.runSearch(position, job.network, depth, nodes, lineCount, Number(job.stopsAtMate));
  }

  private finish(job: SearchJob): SearchOutcome {
    // A set of several lines is only comparable when one iteration has searched them all.
    const lines =
      this.lastFullSet.length > 0 ? this.lastFullSet : this.readLines(Math.min(job.lineCount, job.rootMoves.length));
    return { lines: lines.filter((line) => line.depth > 0), nodes: this.nodes };
  }

  private reportLines(count: number): void {
    if (count === 1 && !this.observer.onLines) return;
    const lines = this.readLines(count);
    if (count > 1) this.lastFullSet = lines;
    this.observer.onLines?.(lines);
  }

  private readLines(count: number): SearchLine[] {
    const { buffer } = this.program.memory;
    return Array.from({ length: count }, (_, index) => {
      const address = this.exports.rootMove(index) >>> 0;
      const fields = new Int32Array(buffer, address, ROOT_MOVE.line);
      const moves = new Uint16Array(buffer, address + ROOT_MOVE.line * 4, fields[ROOT_MOVE.lineLength]);
      return {
        moves: Array.from(moves).filter((move) => move !== DECLARE_WIN),
        score: fields[ROOT_MOVE.score]!,
        bound: BOUNDS[fields[ROOT_MOVE.bound]!]!,
        depth: fields[ROOT_MOVE.depth]!,
        selectiveDepth: fields[ROOT_MOVE.selectiveDepth]!,
      };
    });
  }
}
