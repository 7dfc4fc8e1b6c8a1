import { MAX_GAME_PLIES } from "../shogi/game-line.ts";
import { type Board, LOOKAHEAD_PLIES } from "./board.ts";
import type { Core } from "./core.ts";
import type { Address } from "./heap.ts";

/** Room for the call stack of a suspended search. */
export const SUSPENSION_BYTES = 2 ** 20;

/** Where a Searcher keeps its state. It can be posted to a worker. */
export interface WorkspaceView {
  block: Address;
  suspension: Address;
}

/** The memory of one search thread: its histories, stacks, and its own copy of the game. */
export class Workspace {
  readonly view: WorkspaceView;
  private readonly positions: Address;

  constructor(private readonly core: Core) {
    const blockBytes = Math.ceil(core.exports.threadBytes() / 64) * 64;
    const positionBytes = (MAX_GAME_PLIES + 2 * LOOKAHEAD_PLIES) * core.exports.positionBytes();
    const block = core.heap.allocate(blockBytes + SUSPENSION_BYTES + positionBytes);
    this.view = { block, suspension: block + blockBytes };
    this.positions = block + blockBytes + SUSPENSION_BYTES;
  }

  /** Copies the game, and returns the address of the copy's current position. */
  loadGame(board: Board): Address {
    this.core.bytes.copyWithin(this.positions, board.start, board.address + board.positionBytes);
    return this.positions + (board.address - board.start);
  }

  /** Forgets what earlier searches taught. */
  clear(): void {
    this.core.heap.zero(this.view.block, this.core.exports.learnedBytes());
  }

  dispose(): void {
    this.core.heap.free(this.view.block);
  }
}
