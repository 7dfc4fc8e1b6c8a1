import { Piece, PIECE_CODES } from "../board/piece";
import { Square, SQUARE_COUNT } from "../board/square";

/** The widest accumulator, in values per view. Under a dense head the limit is half of it. */
export const MAX_WIDTH = 4096;

/** A piece that has no row. */
export const NO_ROW = -1;

/** Set in a block whose view sees the board with its files reversed. */
export const MIRRORED = 1 << 30;

/** What turns the active rows into a value. */
export const enum Head {
  Dense,
  Squared,
  Linear,
  Stacked,
}

/**
 * A loaded network, as src/wasm/network/ lays it out: these fields, then the feature tables.
 * The tables describe the feature set, so one accumulator serves them all.
 */
@unmanaged
export class Network {
  head!: Head;
  /** Values per view; a multiple of 64, or 1 under a linear head. */
  width!: i32;
  /** i16 × width. */
  biases!: usize;
  /** i16 × width for each row, or i8 with `hasByteRows`. */
  rows!: usize;
  /** Only under a squared head. */
  hasByteRows!: i32;
  /** Whether each piece missing from the game adds the first row of the king's block. */
  countsAbsentPieces!: i32;
  /** Outputs of the two hidden layers. The second is a multiple of 32. */
  firstSize!: i32;
  secondSize!: i32;
  /** An array of `Layers`. A dense head has one. */
  stacks!: usize;
  /** The `StackRule` of a stacked head. */
  stackRule!: usize;
  /** Whether the first layer's last sum is added to the output. */
  hasShortcut!: i32;
  /** Of a squared or linear head: see `outputRow`. */
  outputWeights!: usize;
  /** The raw output per unit of value. */
  divisor!: i32;
  /** Whether the search adds `tacticalValue`. */
  takesTactics!: i32;
  /** The weights of its own tactical term, or 0 if it takes the built-in one. */
  ownTactics!: usize;

  @inline private tableEntry(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + (index << 2), offsetof<Network>());
  }

  /** The first row of the block in use while the own king is on `square`, and perhaps MIRRORED. */
  @inline kingBlock(square: Square): i32 {
    return this.tableEntry(square);
  }

  /** The row of `piece` on square 0, within a block. The view's own pieces count as Black's. */
  @inline boardRow(piece: Piece): i32 {
    return this.tableEntry(SQUARE_COUNT + piece);
  }

  /** The row of the first copy of `piece` in hand, within a block. */
  @inline handRow(piece: Piece): i32 {
    return this.tableEntry(SQUARE_COUNT + PIECE_CODES + piece);
  }
}
