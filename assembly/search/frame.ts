import { Move, MOVE_BYTES, MOVE_LIST_BYTES, MoveCursor, NO_MOVE } from "../board/move";
import { MAX_HEIGHT, Score } from "./scores";
import { Targets } from "./survey";

/** How many failed moves of a node get a history penalty. */
export const TRIED_CAPACITY = 32;
const FIELD_BYTES: usize = 128;
const OUTLOOK_BYTES: usize = 128;
const HEADER_BYTES = FIELD_BYTES + offsetof<Targets>() + OUTLOOK_BYTES;
const TRIED_BYTES: usize = TRIED_CAPACITY * MOVE_BYTES;
export const LINE_BYTES: usize = 512;
export const FRAME_BYTES = HEADER_BYTES + TRIED_BYTES + 2 * MOVE_LIST_BYTES + LINE_BYTES + 64;

/** Frames before the root's, so that a node can look back without a bounds test. */
export const FRAMES_BEFORE_ROOT = 4;
export const FRAME_COUNT = FRAMES_BEFORE_ROOT + MAX_HEIGHT + 4;

/** What the search keeps for one ply: these fields, then the targets and the outlook, the failed moves, the move list, its keys and the best line. */
@unmanaged
export class Frame {
  /** Plies from the root. */
  height!: i32;
  /** Corrected; NO_SCORE in check. */
  staticValue!: Score;
  /** See correction.ts. */
  expectedError!: i32;
  /** The move being searched; NO_MOVE for a null move. */
  move!: Move;
  /** The continuation history that follows `move`. */
  continuation!: usize;
  /** The plies by which `move` is reduced. */
  reduction!: i32;
  moveCount!: i32;
  bestMove!: Move;
  /** The move that a singular search leaves out. */
  excluded!: Move;
  doubleExtensions!: i32;
  /** Cutoffs at this ply since the grandparent began. */
  cutoffs!: i32;
  lineLength!: i32;
  /** The quiet move that was best in a sibling of this node. */
  killer!: Move;
  /** The enemy's move that refuted a pass, and by how much the pass fell short. */
  threat!: Move;
  passShortfall!: Score;
  /** From the hash table. */
  hashScore!: Score;
  hashBound!: u8;
  /** Whether `targets` is up to date, and the node's part of `outlook`. */
  hasTargets!: bool;
  hasOutlook!: bool;
  /** Whether the position is or has been on a best line. */
  wasPv!: bool;
  improving!: bool;

  // The move picker's state.
  stage!: i32;
  hashMove!: Move;
  /** The stage's moves lie from `first` to `end`. Losing captures lie before `first`. */
  first!: MoveCursor;
  end!: MoveCursor;
  remaining!: i32;
  losingEnd!: MoveCursor;
  losingNext!: MoveCursor;
  /** A `Breadth`. */
  breadth!: i32;
  /** The sort score of the move taken last. */
  lastScore!: i32;
  /** The stage that gave it. */
  lastStage!: i32;

  @inline offsetBy(plies: i32): Frame {
    return changetype<Frame>(changetype<usize>(this) + plies * FRAME_BYTES);
  }

  @inline get parent(): Frame {
    return this.offsetBy(-1);
  }

  @inline get child(): Frame {
    return this.offsetBy(1);
  }

  @inline get targets(): Targets {
    return changetype<Targets>(changetype<usize>(this) + FIELD_BYTES);
  }

  /** The inputs of promise.ts. */
  @inline get outlook(): usize {
    return changetype<usize>(this) + FIELD_BYTES + offsetof<Targets>();
  }

  @inline get tried(): MoveCursor {
    return changetype<usize>(this) + HEADER_BYTES;
  }

  /** A move's sort key lies MOVE_LIST_BYTES after it. */
  @inline get moves(): MoveCursor {
    return this.tried + TRIED_BYTES;
  }

  /** Move16 × lineLength. */
  @inline get line(): usize {
    return this.moves + 2 * MOVE_LIST_BYTES;
  }

  /** Begins a node of the main search. */
  @inline open(wasPv: bool): void {
    this.wasPv = wasPv;
    this.moveCount = this.passShortfall = 0;
    this.threat = NO_MOVE;
    this.hasTargets = false;
    this.doubleExtensions = this.parent.doubleExtensions;
    this.offsetBy(2).cutoffs = 0;
    this.child.killer = NO_MOVE;
  }

  /** The best line is `move` alone. */
  setLine(move: Move): void {
    store<u16>(this.line, move);
    this.lineLength = 1;
  }

  /** The best line is `move` and then the child's. */
  extendLine(move: Move): void {
    const child = this.child;
    store<u16>(this.line, move);
    for (let index = 0; index < child.lineLength; index++)
      store<u16>(this.line + (index << 1), load<u16>(child.line + (index << 1)), 2);
    this.lineLength = child.lineLength + 1;
  }
}
