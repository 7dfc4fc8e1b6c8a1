import { PAWN, PieceType } from "./piece";

/** Pawns in bits 0–4, and type t in the three bits from 4t. The bit above each count stays clear. */
export type Hand = u32;

const GUARD_BITS: u32 = 0x88888820;

function shiftOf(type: PieceType): u32 {
  return select(0, type << 2, type == PAWN);
}

/** A hand of one piece, to add or subtract. */
export function handUnit(type: PieceType): Hand {
  return 1 << shiftOf(type);
}

/** The bits that hold the count of `type`. */
export function handField(type: PieceType): u32 {
  return select<u32>(31, 7 << (type << 2), type == PAWN);
}

export function countInHand(hand: Hand, type: PieceType): i32 {
  return (hand & handField(type)) >> shiftOf(type);
}

export function holds(hand: Hand, type: PieceType): bool {
  return (hand & handField(type)) != 0;
}

/** Whether `hand` has at least as many of every type as `other`: a shortfall borrows from a guard bit. */
export function covers(hand: Hand, other: Hand): bool {
  return ((hand - other) & GUARD_BITS) == 0;
}
