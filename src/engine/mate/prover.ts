import type { Address } from "../../wasm/heap.ts";
import type { Move } from "../../shogi/move.ts";
import { HAND_TYPES } from "../../shogi/pieces.ts";
import type { Searcher } from "../../wasm/searcher.ts";
import type { CoreExports } from "../../wasm/wasm.ts";

/** The longest mate that can be found, given the memory. The positions of a workspace have room for it. */
export const MAX_MATE_PLIES = 9999;
/** Enough for MAX_MATE_PLIES. */
const MAX_STACK_BYTES = 7 * 2 ** 20;

/** `longer`: no mate within the plies given. `none`: no mate of any length. */
const OUTCOMES = ["unknown", "mate", "longer", "none"] as const;

export interface Finding {
  outcome: (typeof OUTCOMES)[number];
  /** For a mate, the most that it takes. */
  plies: number;
  /** The mating check or the escape; in a lost position, the defence that seemed longest. */
  move: Move;
}

/** The memory that a prover takes over. The first `stackBytes` hold the line being searched, and the rest the table. */
export interface MateMemory {
  address: Address;
  bytes: number;
  stackBytes: number;
}

export function planMateMemory({ address, bytes }: { address: Address; bytes: number }): MateMemory {
  return { address, bytes, stackBytes: Math.min(MAX_STACK_BYTES, Math.floor(bytes / 256) * 64) };
}

export interface ProverHost {
  /** Asked about every thousand nodes. */
  shouldStop(): boolean;
  /** See `Suspender.run`. */
  pause?: (() => Promise<void>) | undefined;
}

const SLICE_MS = 8;

/** The df-pn search of one problem. It keeps a line of moves, and searches from the end of it. */
export class Prover {
  readonly maxPlies: number;
  /** Searches give up at about this node count. */
  nodeLimit = Infinity;
  private readonly wasm: CoreExports;
  private readonly positions: Address[];
  private nextPause = performance.now() + SLICE_MS;

  /** `position` needs MAX_MATE_PLIES + 1 free slots after it. */
  constructor(
    private readonly searcher: Searcher,
    position: Address,
    { address, bytes, stackBytes }: MateMemory,
    private readonly host: ProverHost,
  ) {
    this.wasm = searcher.exports;
    this.positions = [position];
    this.maxPlies = this.wasm.openMate(position, address, bytes, stackBytes, MAX_MATE_PLIES);
  }

  /** Leaves zeros wherever it wrote. */
  close(): void {
    this.wasm.closeMate();
  }

  get nodes(): number {
    return this.wasm.mateNodes();
  }

  get hashfull(): number {
    return this.wasm.mateHashfull();
  }

  /** How often the table was full. */
  get collections(): number {
    return this.wasm.mateCollections();
  }

  /** The length of the line. */
  get depth(): number {
    return this.positions.length - 1;
  }

  get key(): bigint {
    return this.wasm.keyOf(this.positions.at(-1)!);
  }

  /** The number of pieces in the attacker's hand. */
  get held(): number {
    const attacker = this.wasm.sideToMove(this.positions[0]!);
    return HAND_TYPES.reduce((sum, type) => sum + this.wasm.heldCount(this.positions.at(-1)!, attacker, type), 0);
  }

  /** The attacker's checks, or the defender's answers. */
  moves(): Move[] {
    return Array.from({ length: this.wasm.listMateMoves() }, (_, index) => this.wasm.listedMateMove(index));
  }

  push(move: Move): void {
    this.positions.push(this.wasm.pushMateMove(move) >>> 0);
  }

  popTo(depth: number): void {
    for (; this.depth > depth; this.positions.pop()) this.wasm.popMateMove();
  }

  /** Makes `moves` the line. */
  goTo(moves: readonly Move[]): void {
    this.popTo(0);
    for (const move of moves) this.push(move);
  }

  /** `plies` is odd for the attacker and even for the defender. With `avoidsLine`, returning to the line fails. */
  async search(plies = this.maxPlies - this.depth, avoidsLine = false): Promise<Finding> {
    const { wasm, host } = this;
    // Each search starts a new slice, so a run of short ones would never pause.
    if (host.pause && performance.now() >= this.nextPause) {
      await host.pause();
      this.nextPause = performance.now() + SLICE_MS;
    }
    const shouldStop = (): boolean => host.shouldStop() || this.nodes >= this.nodeLimit;
    if (shouldStop()) return { outcome: "unknown", plies, move: 0 };
    await this.searcher.runObserved(() => wasm.searchMate(plies, Number(avoidsLine)), { shouldStop }, host.pause);
    return { outcome: OUTCOMES[wasm.mateOutcome()]!, plies: wasm.matePlies(), move: wasm.mateMove() };
  }
}
