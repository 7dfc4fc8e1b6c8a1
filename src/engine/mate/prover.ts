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

/** As in assembly/mate/rule.ts. */
const RULES = ["game", "tsume", "barred"] as const;
type Rule = (typeof RULES)[number];

/** How plies are counted: `tsume` leaves out futile interpositions. */
export const MATE_RULES = ["tsume", "game"] as const;
export type MateRules = (typeof MATE_RULES)[number];

export interface Finding {
  outcome: (typeof OUTCOMES)[number];
  /** For a mate, the most that it takes. */
  plies: number;
  /** The mating check or the escape; in a lost position, the defence that seemed longest. */
  move: Move;
  /** For a mate, the most that it takes after `move`. */
  pliesAfterMove: number;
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
  private nodeLimit = Infinity;
  private readonly line: Move[] = [];
  private readonly wasm: CoreExports;
  private readonly positions: Address[];
  private nextPause = performance.now() + SLICE_MS;

  /** `position` needs MAX_MATE_PLIES + 1 free slots after it. With `defends`, its side to move is the one to be mated. */
  constructor(
    private readonly searcher: Searcher,
    position: Address,
    { address, bytes, stackBytes }: MateMemory,
    private readonly host: ProverHost,
    private readonly defends: boolean,
  ) {
    this.wasm = searcher.exports;
    this.positions = [position];
    this.maxPlies = this.wasm.openMate(position, address, bytes, stackBytes, MAX_MATE_PLIES) - Number(defends);
    if (defends) this.wasm.letDefenderStart();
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

  get path(): Move[] {
    return [...this.line];
  }

  /** Whether a search would give up at once. */
  get isStopped(): boolean {
    return this.host.shouldStop() || this.nodes >= this.nodeLimit;
  }

  attacksAt(depth: number): boolean {
    return depth % 2 === Number(this.defends);
  }

  get key(): bigint {
    return this.wasm.keyOf(this.positions.at(-1)!);
  }

  /** The number of pieces in the attacker's hand. */
  get held(): number {
    const attacker = this.wasm.sideToMove(this.positions[0]!) ^ Number(this.defends);
    return HAND_TYPES.reduce((sum, type) => sum + this.wasm.heldCount(this.positions.at(-1)!, attacker, type), 0);
  }

  /** The attacker's checks, or the defender's answers. */
  moves(): Move[] {
    return Array.from({ length: this.wasm.listMateMoves() }, (_, index) => this.wasm.listedMateMove(index));
  }

  push(move: Move): void {
    this.enter(move, this.wasm.pushMateMove(move));
  }

  popTo(depth: number): void {
    for (; this.depth > depth; this.positions.pop(), this.line.pop()) this.wasm.popMateMove();
  }

  /** Makes `moves` the line. */
  goTo(moves: readonly Move[]): void {
    let shared = 0;
    while (shared < this.depth && this.line[shared] === moves[shared]) shared++;
    this.popTo(shared);
    while (this.depth < moves.length) this.push(moves[this.depth]!);
  }

  /** Searches under the rule `barred` cannot mate by way of this position. */
  bar(): void {
    this.wasm.barMatePosition();
  }

  /** Runs `work`, whose searches give up after about `nodes` in all. */
  async within<Result>(nodes: number, work: () => Promise<Result>): Promise<Result> {
    const { nodeLimit } = this;
    this.nodeLimit = Math.min(nodeLimit, this.nodes + nodes);
    try {
      return await work();
    } finally {
      this.nodeLimit = nodeLimit;
    }
  }

  /** For a mate of any length. With `avoidsLine`, returning to the line fails. */
  searchAny(rule: "game" | "barred" = "game", avoidsLine = false): Promise<Finding> {
    return this.search(this.maxPlies - this.depth, rule, avoidsLine);
  }

  /** `plies` is odd for the attacker and even for the defender. */
  async search(plies: number, rule: Rule, avoidsLine = false): Promise<Finding> {
    const { wasm, host } = this;
    // Each search starts a new slice, so a run of short ones would never pause.
    if (host.pause && performance.now() >= this.nextPause) {
      await host.pause();
      this.nextPause = performance.now() + SLICE_MS;
    }
    const shouldStop = (): boolean => this.isStopped;
    if (shouldStop()) return { outcome: "unknown", plies, move: 0, pliesAfterMove: 0 };
    wasm.setMateRule(RULES.indexOf(rule));
    await this.searcher.runObserved(() => wasm.searchMate(plies, Number(avoidsLine)), { shouldStop }, host.pause);
    const outcome = OUTCOMES[wasm.mateOutcome()]!;
    return { outcome, plies: wasm.matePlies(), move: wasm.mateMove(), pliesAfterMove: wasm.matePliesAfterMove() };
  }

  mayBeFutile(defence: Move, rule: Rule): boolean {
    this.wasm.setMateRule(RULES.indexOf(rule));
    return this.wasm.mayDefenceBeFutile(defence) !== 0;
  }

  /** Whether `defence` is mated within `plies`, which include it unless it is futile. */
  async searchDefence(defence: Move, plies: number, rule: Rule): Promise<Finding["outcome"]> {
    const mayBeFutile = this.mayBeFutile(defence, rule);
    if (plies < (mayBeFutile ? 0 : 2)) return "longer";
    if (mayBeFutile) this.enter(defence, this.wasm.pushInterposition(defence));
    else this.push(defence);
    const { outcome } = await this.search(mayBeFutile ? plies + 1 : plies - 1, rule);
    this.popTo(this.depth - 1);
    return outcome;
  }

  private enter(move: Move, position: Address): void {
    this.line.push(move);
    this.positions.push(position >>> 0);
  }
}
