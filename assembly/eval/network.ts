import { Piece, PIECE_CODES } from "../board/piece";
import { Square, SQUARE_COUNT } from "../board/square";

/** The widest accumulator, in values per view. */
export const MAX_WIDTH = 1024;

/** A piece that has no row. */
export const NO_ROW = -1;

/** What turns the active rows into a value. */
export const enum Head {
  Dense,
  Squared,
  Linear,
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
  /** i16 × width for each row. */
  rows!: usize;
  /** Whether each piece missing from the game adds the first row of the king's block. */
  countsAbsentPieces!: i32;
  /** Outputs of the two dense layers, whose weights are laid out as dense.ts describes. */
  firstSize!: i32;
  firstBiases!: usize;
  firstWeights!: usize;
  secondSize!: i32;
  secondBiases!: usize;
  secondWeights!: usize;
  outputBias!: i32;
  /** i16 × secondSize under a dense head; for the others see `outputRow`. */
  outputWeights!: usize;
  /** The raw output per unit of value. */
  divisor!: i32;

  @inline private tableEntry(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + (index << 2), offsetof<Network>());
  }

  /** The first row of the block in use while the own king is on `square`. */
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
