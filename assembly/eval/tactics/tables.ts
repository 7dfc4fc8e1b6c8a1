// The rows of the tactical term's weights. Each side has a set of these tables, and a position names some rows of each.
import { GOLD, Piece, typeOf } from "../../board/piece";

/** Nibble t is the kind of type t. Promoted pawns, lances, knights and silvers are one kind, and the king has none. */
const KIND_OF_TYPE: u64 = 0x0987777065432100;
const KINDS = 10;

/** @inline */
export function kindOf(piece: Piece): i32 {
  return (<i32>(KIND_OF_TYPE >> (typeOf(piece) << 2))) & 15;
}

const TENSIONS = 32;
export const COUNTS = 16;
export const RING_PLACES = 8;
export const RING_STATES = 4 * 3 * 3 + 1;
export const ZONE_PLACES = 24;
export const ZONE_STATES = (1 + 2 * KINDS) * 3 * 3 + 1;

// Where each table starts.
export const BY_TENSION = 0;
export const BY_RING_SQUARE = BY_TENSION + TENSIONS * COUNTS;
export const BY_ATTACKED_PIECE = BY_RING_SQUARE + RING_PLACES * RING_STATES;
export const BY_MAJOR_PIECE = BY_ATTACKED_PIECE + KINDS * 5 * 2 * 4 * 3;
export const BY_CHECKING_PIECE = BY_MAJOR_PIECE + 4 * 10 * 8;
export const BY_CHECKING_DROP = BY_CHECKING_PIECE + KINDS * 8;
export const BY_FORK = BY_CHECKING_DROP + (GOLD + 1) * 4;
export const ROWS_PER_SIDE = BY_FORK + (GOLD + 1) * 2;
// Only a network's own term has the last table.
export const BY_ZONE_SQUARE = ROWS_PER_SIDE;
export const OWN_ROWS_PER_SIDE = BY_ZONE_SQUARE + ZONE_PLACES * ZONE_STATES;

/** The end of a list of rows, each a u16. */
export type Rows = usize;

/** @inline */
export function withRow(rows: Rows, row: i32): Rows {
  store<u16>(rows, row);
  return rows + 2;
}

/** Without a branch, which could not be predicted. @inline */
export function withRowIf(rows: Rows, row: i32, condition: bool): Rows {
  store<u16>(rows, row);
  return rows + 2 * usize(condition);
}
