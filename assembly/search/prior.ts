// How likely a quiet move is to cut off, judged by the board alone: a sum of fitted weights, one from each table.
import {
  boardMove,
  drop,
  DROP_FLAG,
  promotion,
  isDrop,
  isPromotion,
  Move,
  NO_MOVE,
  originOf,
  pieceBefore,
  targetOf,
} from "../board/move";
import {
  BISHOP,
  BLACK,
  canPromote,
  Color,
  DRAGON,
  GOLD,
  KING,
  makePiece,
  opponent,
  PAWN,
  PIECE_CODES,
  SILVER,
  typeOf,
  WHITE,
} from "../board/piece";
import { Position } from "../board/position";
import { fileOf, NO_SQUARE, rankOf, seenBy, Square, SQUARE_COUNT } from "../board/square";
import { PRIOR_WEIGHTS } from "./prior-weights";
import { clamp } from "./scores";
import {
  Attacker,
  cheapestAttacker,
  Control,
  CONTROL_MAP_BYTES,
  CONTROLS,
  guardCount,
  mapControls,
  Targets,
} from "./survey";
import { HAS_TAPS, Taps } from "./taps";

/** Nibble t is the family of type t: pawn, lance or knight, general, major piece, king. */
const FAMILY_OF_TYPE: u64 = 0x0332222423321100;
const FAMILIES = 5;
/** A board move of each type, a drop of each, a promotion of each. */
const KINDS = DRAGON + GOLD + 6;
/** The target square is not attacked, is attacked, or loses the piece. */
const RISKS = 3;
/** Up to three files to either side of a square, and up to three ranks before or behind it. */
const OFFSETS = 4 * 7;

const WEIGHT_UNIT = 256;

// Where each table starts among the weights.
const BY_KIND = 0;
const BY_TARGET_SQUARE = BY_KIND + KINDS * RISKS;
const BY_ORIGIN = BY_TARGET_SQUARE + FAMILIES * 2 * CONTROLS;
const BY_PIECES_HIT = BY_ORIGIN + FAMILIES * CONTROLS;
const BY_SQUARES_HIT = BY_PIECES_HIT + FAMILIES * RISKS * 16;
const BY_RANK = BY_SQUARES_HIT + FAMILIES * RISKS * 16;
const BY_ENEMY_KING = BY_RANK + FAMILIES * 2 * 9;
const BY_OWN_KING = BY_ENEMY_KING + FAMILIES * OFFSETS;
const BY_LAST_MOVE = BY_OWN_KING + FAMILIES * OFFSETS;
export const WEIGHT_COUNT = BY_LAST_MOVE + FAMILIES * OFFSETS;

/** Where the rows of a move start in the tables. They depend on its piece and flags alone. */
@unmanaged
class Rows {
  risks!: u16;
  kind!: u16;
  targetSquare!: u16;
  origin!: u16;
  hits!: u16;
  rank!: u16;
  offset!: u16;
  /** All bits for a drop, whose origin is no square. */
  dropMask!: u16;
}
const ROWS = memory.data(PIECE_CODES * 4 * <i32>offsetof<Rows>(), 64);
/** By kind and `Control`. */
const RISK_TABLE = memory.data(KINDS * CONTROLS, 64);

/** By colour and square: the offset of each square from it. */
const OFFSET_TABLES = memory.data(2 * (SQUARE_COUNT + 1) * SQUARE_COUNT, 64);
/** By colour: the rank of each square. */
const RANK_TABLES = memory.data(2 * SQUARE_COUNT, 64);

// What `beginPriors` found: five maps with a byte for each square. They lie together, so that one address reaches all.
const CONTROL_MAP: usize = 0;
const RANK_MAP = CONTROL_MAP + CONTROL_MAP_BYTES;
const ENEMY_KING_MAP = RANK_MAP + CONTROL_MAP_BYTES;
const OWN_KING_MAP = ENEMY_KING_MAP + CONTROL_MAP_BYTES;
const LAST_MOVE_MAP = OWN_KING_MAP + CONTROL_MAP_BYTES;
export const PRIOR_WORKSPACE_BYTES = (LAST_MOVE_MAP + CONTROL_MAP_BYTES + 63) & ~63;
let maps: usize = 0;

export function usePriorWorkspace(address: usize): void {
  maps = address;
}

function offsetsFrom(side: Color, anchor: Square): usize {
  return OFFSET_TABLES + (side * (SQUARE_COUNT + 1) + anchor) * SQUARE_COUNT;
}

function offsetBetween(anchor: Square, square: Square): i32 {
  return 7 * min(abs(fileOf(square) - fileOf(anchor)), 3) + clamp(rankOf(square) - rankOf(anchor), -3, 3) + 3;
}

function rowsOf(move: Move): Rows {
  return changetype<Rows>(ROWS + (move / DROP_FLAG) * offsetof<Rows>());
}

/** The most valuable attacker that would still gain by taking a guarded piece. */
function worstAttackerOf(move: Move): Attacker {
  const type = typeOf(pieceBefore(move));
  if (type == KING) return Attacker.King;
  if ((type & 7) >= BISHOP && type != GOLD) return Attacker.General;
  if (type == SILVER || type == GOLD) return Attacker.LightPiece;
  return type == PAWN ? Attacker.Pawn + 1 : Attacker.Pawn;
}

function riskOf(move: Move, control: Control): i32 {
  const attacker = cheapestAttacker(control);
  if (attacker == Attacker.None) return 0;
  // A piece that moves to a square is one of its guards.
  const isGuarded = guardCount(control) > i32(!isDrop(move));
  return isGuarded && attacker < worstAttackerOf(move) ? 1 : 2;
}

function initRows(move: Move): void {
  const type = typeOf(pieceBefore(move));
  const family = (<i32>(FAMILY_OF_TYPE >> (type << 2))) & 15;
  const kind = type - 1 + (isDrop(move) ? DRAGON : isPromotion(move) ? DRAGON + GOLD : 0);
  const rows = rowsOf(move);
  rows.risks = <u16>(kind * CONTROLS);
  rows.kind = <u16>(kind * RISKS);
  rows.targetSquare = <u16>((2 * family + i32(isDrop(move))) * CONTROLS);
  rows.origin = <u16>(family * CONTROLS);
  rows.hits = <u16>(family * RISKS * 16);
  rows.rank = <u16>((2 * family + i32(isDrop(move))) * 9);
  rows.offset = <u16>(family * OFFSETS);
  rows.dropMask = <u16>-i32(isDrop(move));
  for (let control = 0; control < CONTROLS; control++)
    store<u8>(rows.risks + control, riskOf(move, control), RISK_TABLE);
}

export function initPrior(): void {
  for (let side = BLACK; side <= WHITE; side++) {
    for (let type = PAWN; type <= DRAGON; type++) {
      const piece = makePiece(side, type);
      initRows(boardMove(piece, 0, 0));
      if (type <= GOLD) initRows(drop(piece, 0));
      if (canPromote(type)) initRows(promotion(piece, 0, 0));
    }
    for (let square = 0; square < SQUARE_COUNT; square++) {
      store<u8>(RANK_TABLES + side * SQUARE_COUNT + square, rankOf(seenBy(side, square)));
      store<u8>(offsetsFrom(side, NO_SQUARE) + square, OFFSETS - 1);
      for (let anchor = 0; anchor < SQUARE_COUNT; anchor++)
        store<u8>(offsetsFrom(side, anchor) + square, offsetBetween(seenBy(side, anchor), seenBy(side, square)));
    }
  }
}

/** @inline */
function copyMap(target: usize, source: usize): void {
  v128.store(target, v128.load(source));
  v128.store(target, v128.load(source, 16), 16);
  v128.store(target, v128.load(source, 32), 32);
  v128.store(target, v128.load(source, 48), 48);
  v128.store(target, v128.load(source, 64), 64);
  store<u8>(target, load<u8>(source, 80), 80);
}

/** Prepares `priorOf` for the side to move. */
export function beginPriors(position: Position, targets: Targets): void {
  const side = position.side;
  const lastTarget = position.lastMove == NO_MOVE ? NO_SQUARE : targetOf(position.lastMove);
  mapControls(maps + CONTROL_MAP, position, targets);
  copyMap(maps + RANK_MAP, RANK_TABLES + side * SQUARE_COUNT);
  copyMap(maps + ENEMY_KING_MAP, offsetsFrom(side, position.kingOf(opponent(side))));
  copyMap(maps + OWN_KING_MAP, offsetsFrom(side, position.kingOf(side)));
  copyMap(maps + LAST_MOVE_MAP, offsetsFrom(side, lastTarget));
}

/** @inline */
function weight(table: i32, index: i32): i32 {
  if (HAS_TAPS && Taps.onWeight) Taps.onWeight!(table + index);
  return load<i8>(table + index, PRIOR_WEIGHTS);
}

/**
 * In the histories' units, in which 8,192 more makes a cutoff e times as likely. `missed` has a bit for each lane of the
 * move's `targetsMissed`. @inline
 */
export function priorOf(move: Move, missed: i32): i32 {
  const to = maps + targetOf(move);
  const rows = rowsOf(move);
  const control = <i32>load<u8>(to, CONTROL_MAP);
  const risk = <i32>load<u8>(<i32>rows.risks + control, RISK_TABLE);
  const hitsRow = <i32>rows.hits + 16 * risk;
  const offsetRow = <i32>rows.offset;
  const sum =
    weight(BY_KIND, <i32>rows.kind + risk) +
    weight(BY_TARGET_SQUARE, <i32>rows.targetSquare + control) +
    weight(
      BY_ORIGIN,
      <i32>rows.origin + ((<i32>load<u8>(maps + originOf(move), CONTROL_MAP)) & ~(<i32>rows.dropMask)),
    ) +
    weight(BY_PIECES_HIT, hitsRow + (missed & 15)) +
    weight(BY_SQUARES_HIT, hitsRow + (missed >> 4)) +
    weight(BY_RANK, <i32>rows.rank + load<u8>(to, RANK_MAP)) +
    weight(BY_ENEMY_KING, offsetRow + load<u8>(to, ENEMY_KING_MAP)) +
    weight(BY_OWN_KING, offsetRow + load<u8>(to, OWN_KING_MAP)) +
    weight(BY_LAST_MOVE, offsetRow + load<u8>(to, LAST_MOVE_MAP));
  return sum * WEIGHT_UNIT;
}
