import { Board } from "../../wasm/board.ts";
import type { Core } from "../../wasm/core.ts";
import { formatMove } from "../../shogi/move.ts";
import { Searcher } from "../../wasm/searcher.ts";
import { Workspace } from "../../wasm/workspace.ts";
import { Control } from "../../engine/control.ts";
import { planMateMemory, type MateMemory } from "../../engine/mate/prover.ts";
import { type MateReport, type MateTask, runMateTask } from "../../engine/mate/task.ts";
import type { TaskContext } from "../../engine/search-task.ts";

const STACK_BYTES = 2 ** 21;
const TABLE_BYTES = 2 ** 25;

interface Settings extends Partial<Omit<MateTask, "position" | "memory">> {
  /** To use less than it has. */
  tableBytes?: number;
  stackBytes?: number;
  onProgress?: ((report: MateReport) => void) | undefined;
}

/** Runs the solver on the calling thread, with a table that may be far smaller than `USI_Hash` allows. */
export class LocalSolver {
  readonly board: Board;
  private readonly workspace: Workspace;
  private readonly memory: MateMemory;
  private readonly context: TaskContext<MateReport>;

  /** With `bytes`, it divides them as the engine does its `USI_Hash`. */
  constructor(core: Core, bytes?: number) {
    this.board = new Board(core);
    this.workspace = new Workspace(core);
    const address = core.heap.allocate(bytes ?? STACK_BYTES + TABLE_BYTES);
    this.memory = bytes
      ? planMateMemory({ address, bytes })
      : { address, bytes: STACK_BYTES + TABLE_BYTES, stackBytes: STACK_BYTES };
    const searcher = new Searcher(core, this.workspace.view);
    this.context = { searcher, control: Control.create(false), report: () => undefined };
  }

  async solve(sfen: string, settings: Settings = {}): Promise<MateReport & { line: string[] }> {
    const { address, bytes, stackBytes: ownStackBytes } = this.memory;
    const { tableBytes = bytes - ownStackBytes, stackBytes = ownStackBytes, onProgress, ...limits } = settings;
    const task: MateTask = {
      position: this.workspace.loadGame(this.board.setSfen(sfen)),
      memory: { address, bytes: stackBytes + tableBytes, stackBytes },
      level: "MinLength",
      timeLimit: Infinity,
      nodeLimit: Infinity,
      ...limits,
    };
    const report = await runMateTask(task, { ...this.context, ...(onProgress && { report: onProgress }) });
    return { line: report.moves.map(formatMove), ...report };
  }
}
