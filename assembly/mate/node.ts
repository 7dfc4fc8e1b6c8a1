import { Hand } from "../board/hand";
import { Move } from "../board/move";

/** The proof number of a disproven node, and the reverse. */
export const INFINITE: u32 = 0x7fffffff;
/** The length of a mate that does not exist. */
export const NEVER = 0xffff;
/** The `shallowestLoop` of a result that holds on every path. */
export const NO_LOOP = 0x7fff;

export const enum Outcome {
  Unknown,
  Mate,
  /** None within the plies given. */
  NoShortMate,
  NoMate,
}

export const enum Acquaintance {
  /** An interposition that waits until the one before it on its square is mated. */
  Waiting,
  Unseen,
  /** Unseen, but known to have no quick mate in one. */
  Glanced,
  Expanded,
  /** Expanded nearer to the root, so its numbers may include those of its parent. */
  ExpandedAbove,
}

/** How a move counts. All are plain unless the rule is `Tsume`: see futility.ts. */
export const enum Edge {
  Plain,
  /** An interposition, counted as if it will prove futile. */
  Interposition,
  /** Takes the interposed piece, and hands it back. */
  FreeCapture,
  /** Any other check after an interposition, which then counts after all. */
  Charged,
}

/** What is known about the position after a move. */
@unmanaged
export class Node {
  boardKey!: u64;
  move!: Move;
  /** The attacker's. Once the node is solved, its proof or disproof hand. */
  hand!: Hand;
  /** Estimates of the work left to prove and to disprove the mate. */
  proof!: u32;
  disproof!: u32;
  /** Proven: the mate takes at most this. Disproven: at least this. */
  plies!: u16;
  /** A disproof by repetition needs ancestors between these two depths. */
  shallowestLoop!: u16;
  deepestLoop!: u16;
  acquaintance!: u8;
  edge!: u8;

  /** What its move adds to the length. */
  @inline get cost(): i32 {
    return this.edge == Edge.Interposition ? -1 : this.edge == Edge.Charged ? 3 : 1;
  }

  /** `plies`, counted from before its move. */
  @inline get pliesWithMove(): i32 {
    return this.plies == NEVER ? NEVER : <i32>this.plies + this.cost;
  }

  @inline get next(): Node {
    return changetype<Node>(changetype<usize>(this) + offsetof<Node>());
  }

  @inline get isProven(): bool {
    return this.proof == 0;
  }

  @inline get isDisproven(): bool {
    return this.disproof == 0;
  }

  @inline get isSolved(): bool {
    return this.isProven || this.isDisproven;
  }

  /** The work left to show that one side wins. */
  @inline workFor(isAttacker: bool): u32 {
    return select(this.proof, this.disproof, isAttacker);
  }

  @inline setNumbers(proof: u32, disproof: u32): void {
    this.proof = proof;
    this.disproof = disproof;
  }

  @inline prove(hand: Hand, plies: i32): void {
    this.setNumbers(0, INFINITE);
    this.hand = hand;
    this.plies = <u16>plies;
  }

  @inline disprove(hand: Hand, plies: i32): void {
    this.setNumbers(INFINITE, 0);
    this.hand = hand;
    this.plies = <u16>min(plies, NEVER);
    this.setLoop(NO_LOOP, 0);
  }

  @inline setLoop(shallowest: i32, deepest: i32): void {
    this.shallowestLoop = <u16>shallowest;
    this.deepestLoop = <u16>deepest;
  }
}
