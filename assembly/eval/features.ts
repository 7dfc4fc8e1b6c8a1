// Which weight rows a position activates. Every function returns a row's address.
import { Color, makePiece, Piece } from "../board/piece";
import { Position } from "../board/position";
import { seenBy, Square } from "../board/square";
import { Network, NO_ROW } from "./network";

function relativePiece(view: Color, piece: Piece): Piece {
  return piece ^ makePiece(view, 0);
}

/** The first row of the block that `view` uses. Accumulators carry over only between positions that agree on it. */
export function blockOf(network: Network, position: Position, view: Color): i32 {
  return network.kingBlock(seenBy(view, position.kingOf(view)));
}

export function rowAddress(network: Network, row: i32): usize {
  return network.rows + <usize>(row * network.width * 2);
}

export function hasBoardRow(network: Network, view: Color, piece: Piece): bool {
  return network.boardRow(relativePiece(view, piece)) != NO_ROW;
}

/** @inline */
export function boardRow(network: Network, block: i32, view: Color, piece: Piece, square: Square): usize {
  return rowAddress(network, block + network.boardRow(relativePiece(view, piece)) + seenBy(view, square));
}

/** `copy` counts from 0. @inline */
export function handRow(network: Network, block: i32, view: Color, piece: Piece, copy: i32): usize {
  return rowAddress(network, block + network.handRow(relativePiece(view, piece)) + copy);
}
