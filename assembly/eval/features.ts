// Which weight rows a position activates. Every function returns a row's address.
import { firstSquare, isAny, withoutFirst } from "../board/bitboard";
import { countInHand } from "../board/hand";
import { BLACK, Color, GOLD, KING, makePiece, PAWN, Piece, typeOf, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { rankOf, seenBy, Square } from "../board/square";
import { MIRRORED, Network, NO_ROW } from "./network";

const PIECES_BESIDE_KINGS = 38;
/** Room for what `listRows` writes. */
export const ROW_LIST_BYTES: usize = 256;

function relativePiece(view: Color, piece: Piece): Piece {
  return piece ^ makePiece(view, 0);
}

/** The first row of the block that `view` uses. Accumulators carry over only between positions that agree on it. */
export function blockOf(network: Network, position: Position, view: Color): i32 {
  return network.kingBlock(seenBy(view, position.kingOf(view)));
}

export function rowAddress(network: Network, row: i32): usize {
  return network.rows + <usize>((row & ~MIRRORED) * (network.width * (2 - network.hasByteRows)));
}

export function hasBoardRow(network: Network, view: Color, piece: Piece): bool {
  return network.boardRow(relativePiece(view, piece)) != NO_ROW;
}

/** @inline */
export function boardRow(network: Network, block: i32, view: Color, piece: Piece, square: Square): usize {
  let seen = seenBy(view, square);
  if (block & MIRRORED) seen = 72 - seen + 2 * rankOf(seen);
  return rowAddress(network, block + network.boardRow(relativePiece(view, piece)) + seen);
}

/** `copy` counts from 0. @inline */
export function handRow(network: Network, block: i32, view: Color, piece: Piece, copy: i32): usize {
  return rowAddress(network, block + network.handRow(relativePiece(view, piece)) + copy);
}

/** The output weights of Tsubame's own networks depend on the view's king, and on whether it is the view's move. */
export function outputRow(network: Network, position: Position, view: Color): usize {
  const row = (seenBy(view, position.kingOf(view)) << 1) + (view ^ position.side);
  return network.outputWeights + <usize>(row * network.width * 2);
}

export function listRow(cursor: usize, row: usize): usize {
  store<usize>(cursor, row);
  return cursor + 4;
}

/** Writes the addresses of all the active rows from `end` on, and returns the list's end. */
export function listRows(network: Network, position: Position, view: Color, block: i32, end: usize): usize {
  let absent = PIECES_BESIDE_KINGS;
  for (let rest = position.occupied; isAny(rest); rest = withoutFirst(rest)) {
    const square = firstSquare(rest);
    const piece = position.pieceOn(square);
    if (hasBoardRow(network, view, piece)) end = listRow(end, boardRow(network, block, view, piece, square));
    if (typeOf(piece) != KING) absent--;
  }
  for (let color = BLACK; color <= WHITE; color++) {
    for (let type = PAWN; type <= GOLD; type++) {
      const count = countInHand(position.handOf(color), type);
      for (let copy = 0; copy < count; copy++)
        end = listRow(end, handRow(network, block, view, makePiece(color, type), copy));
      absent -= count;
    }
  }
  if (network.countsAbsentPieces) for (; absent > 0; absent--) end = listRow(end, rowAddress(network, block));
  return end;
}
