import { Board } from "../../wasm/board.ts";
import type { Core } from "../../wasm/core.ts";
import { formatMove } from "../../shogi/move.ts";
import { Searcher } from "../../wasm/searcher.ts";
import { Workspace } from "../../wasm/workspace.ts";
import { Control } from "../../engine/control.ts";
import { type MateReport, type MateTask, runMateTask } from "../../engine/mate/task.ts";
import type { TaskContext } from "../../engine/search-task.ts";

const STACK_BYTES = 2 ** 21;
const TABLE_BYTES = 2 ** 25;

type Settings = Partial<Omit<MateTask, "position" | "memory">> & { tableBytes?: number; stackBytes?: number };

/** Runs the solver on the calling thread, with a table that may be far smaller than `USI_Hash` allows. */
export class LocalSolver {
  readonly board: Board;
  private readonly workspace: Workspace;
  private readonly address: number;
  private readonly context: TaskContext<MateReport>;

  constructor(core: Core) {
    this.board = new Board(core);
    this.workspace = new Workspace(core);
    this.address = core.heap.allocate(STACK_BYTES + TABLE_BYTES);
    const searcher = new Searcher(core, this.workspace.view);
    this.context = { searcher, control: Control.create(false), report: () => undefined };
  }

  async solve(sfen: string, settings: Settings = {}): Promise<MateReport & { line: string[] }> {
    const { tableBytes = TABLE_BYTES, stackBytes = STACK_BYTES, ...limits } = settings;
    const task: MateTask = {
      position: this.workspace.loadGame(this.board.setSfen(sfen)),
      memory: { address: this.address, bytes: stackBytes + tableBytes, stackBytes },
      level: "MinLength",
      timeLimit: Infinity,
      nodeLimit: Infinity,
      ...limits,
    };
    const report = await runMateTask(task, this.context);
    return { ...report, line: report.moves.map(formatMove) };
  }
}
