// Learns how far the search ends from the static value in positions that share a structure.
import { Bitboard, both, either, highLane, lowLane, only } from "../board/bitboard";
import { BLACK, Color, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { Frame } from "./frame";
import { CORRECTION_WEIGHT } from "./parameters";
import { clamp, EVAL_LIMIT, Score } from "./scores";

const INDEX_BITS = 14;
const TABLE_BYTES: usize = 2 << INDEX_BITS;
const TABLE_COUNT = 4;
export const CORRECTION_BYTES = 2 * TABLE_COUNT * TABLE_BYTES;

/** Entries are in 1/32 of an evaluation unit. */
const GRAIN_SHIFT = 5;
const LARGEST_ERROR = 500;

let tables: usize = 0;

export function useCorrections(address: usize): void {
  tables = address;
}

/** @inline */
function entryFor(position: Position, table: i32, bits: u64): usize {
  const index = <usize>((bits * 0x9e3779b97f4a7c15) >> (64 - INDEX_BITS));
  return tables + (position.side * TABLE_COUNT + table) * TABLE_BYTES + (index << 1);
}

function fold(set: Bitboard): u64 {
  const bits = lowLane(set) + highLane(set) * 0xd6e8feb86659fd93;
  return bits ^ (bits >> 31);
}

/** One side's king, golds and silvers. @inline */
function castleEntry(position: Position, color: Color): usize {
  const generals = both(either(position.golds, position.silvers), position.piecesOf(color));
  return entryFor(position, color, fold(either(generals, only(position.kingOf(color)))));
}

/** @inline */
function handEntry(position: Position): usize {
  return entryFor(position, 2, position.handKey + <u64>position.kingOf(position.side));
}

/** @inline */
function pawnEntry(position: Position): usize {
  return entryFor(position, 3, fold(either(position.pawns, position.rooks)));
}

/** What to add to the static value of the position. @inline */
export function correctionFor(position: Position): Score {
  const castles = <i32>load<i16>(castleEntry(position, BLACK)) + load<i16>(castleEntry(position, WHITE));
  const sum = castles + load<i16>(handEntry(position)) + load<i16>(pawnEntry(position));
  return (sum * CORRECTION_WEIGHT) / (128 << GRAIN_SHIFT);
}

/** @inline */
export function corrected(frame: Frame, raw: Score): Score {
  return clamp(raw + frame.correction, -EVAL_LIMIT, EVAL_LIMIT);
}

function moveToward(entry: usize, target: i32, weight: i32): void {
  const value = <i32>load<i16>(entry);
  store<i16>(entry, value + ((target - value) * weight) / 256);
}

/** `error` is the search score minus the corrected static value. */
export function learnCorrection(position: Position, error: Score, depth: i32): void {
  const target = clamp(error, -LARGEST_ERROR, LARGEST_ERROR) << GRAIN_SHIFT;
  const weight = min(depth + 1, 16);
  moveToward(castleEntry(position, BLACK), target, weight);
  moveToward(castleEntry(position, WHITE), target, weight);
  moveToward(handEntry(position), target, weight);
  moveToward(pawnEntry(position), target, weight);
}
