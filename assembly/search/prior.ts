// How likely a quiet move is to cut off, judged by the board alone: a sum of fitted weights, one from each table.
import { attacksOf } from "../board/attacks";
import { both, contains, either, except, noSquares, only, overlaps } from "../board/bitboard";
import {
  DROP_FLAG,
  isDrop,
  isPromotion,
  Move,
  NO_MOVE,
  originOf,
  pieceAfter,
  pieceBefore,
  targetOf,
} from "../board/move";
import { BLACK, Color, DRAGON, GOLD, opponent, PIECE_CODES, typeOf, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { fileOf, NO_SQUARE, rankOf, seenBy, Square, SQUARE_COUNT } from "../board/square";
import { Danger, findDanger, losingSquares } from "./danger";
import * as P from "./parameters";
import { PRIOR_WEIGHTS } from "./prior-weights";
import { clamp } from "./scores";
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
const BY_TARGETS = BY_KIND + KINDS * RISKS;
const BY_RESCUE = BY_TARGETS + FAMILIES * RISKS * 16;
const BY_RANK = BY_RESCUE + FAMILIES * RISKS * 4;
const BY_ENEMY_KING = BY_RANK + FAMILIES * 2 * 9;
const BY_OWN_KING = BY_ENEMY_KING + FAMILIES * OFFSETS;
const BY_LAST_MOVE = BY_OWN_KING + FAMILIES * OFFSETS;
export const WEIGHT_COUNT = BY_LAST_MOVE + FAMILIES * OFFSETS;

/** By a move's piece and flags: its family, and its rows in the tables by kind, rank and offset. */
const ROWS = memory.data(PIECE_CODES * 4 * 4, 64);
const FAMILY = 0;
const KIND_ROW = 1;
const RANK_ROW = 2;
const OFFSET_ROW = 3;

/** By colour and square: the offset of each square from it. */
const OFFSET_TABLES = memory.data(2 * (SQUARE_COUNT + 1) * SQUARE_COUNT, 64);
/** By colour: the rank of each square. */
const RANK_TABLES = memory.data(2 * SQUARE_COUNT, 64);

// What `beginPriors` found.
let ranks: usize = 0;
let fromEnemyKing: usize = 0;
let fromOwnKing: usize = 0;
let fromLastMove: usize = 0;
let enemyKing = noSquares();
let enemyMajors = noSquares();
let enemyPieces = noSquares();
let loosePieces = noSquares();

function offsetsFrom(side: Color, anchor: Square): usize {
  return OFFSET_TABLES + (side * (SQUARE_COUNT + 1) + anchor) * SQUARE_COUNT;
}

function offsetBetween(anchor: Square, square: Square): i32 {
  return 7 * min(abs(fileOf(square) - fileOf(anchor)), 3) + clamp(rankOf(square) - rankOf(anchor), -3, 3) + 3;
}

function rowsOf(move: Move): usize {
  return ROWS + ((move / DROP_FLAG) << 2);
}

function initRows(move: Move): void {
  const type = typeOf(pieceBefore(move));
  const family = (<i32>(FAMILY_OF_TYPE >> (type << 2))) & 15;
  const kind = type - 1 + (isDrop(move) ? DRAGON : isPromotion(move) ? DRAGON + GOLD : 0);
  store<u8>(rowsOf(move), family, FAMILY);
  store<u8>(rowsOf(move), kind * RISKS, KIND_ROW);
  store<u8>(rowsOf(move), (2 * family + i32(isDrop(move))) * 9, RANK_ROW);
  store<u8>(rowsOf(move), family * OFFSETS, OFFSET_ROW);
}

export function initPrior(): void {
  for (let index = 0; index < PIECE_CODES * 4; index++) initRows(index * DROP_FLAG);
  for (let side = BLACK; side <= WHITE; side++) {
    for (let square = 0; square < SQUARE_COUNT; square++) {
      store<u8>(RANK_TABLES + side * SQUARE_COUNT + square, rankOf(seenBy(side, square)));
      store<u8>(offsetsFrom(side, NO_SQUARE) + square, OFFSETS - 1);
      for (let anchor = 0; anchor < SQUARE_COUNT; anchor++)
        store<u8>(offsetsFrom(side, anchor) + square, offsetBetween(seenBy(side, anchor), seenBy(side, square)));
    }
  }
}

/** Prepares `priorOf` for the side to move. */
export function beginPriors(position: Position): void {
  const side = position.side;
  const enemies = position.piecesOf(opponent(side));
  findDanger(position);
  ranks = RANK_TABLES + side * SQUARE_COUNT;
  fromEnemyKing = offsetsFrom(side, position.kingOf(opponent(side)));
  fromOwnKing = offsetsFrom(side, position.kingOf(side));
  fromLastMove = offsetsFrom(side, position.lastMove == NO_MOVE ? NO_SQUARE : targetOf(position.lastMove));
  enemyKing = only(position.kingOf(opponent(side)));
  enemyMajors = both(either(position.bishops, position.rooks), enemies);
  enemyPieces = except(enemies, either(position.pawns, enemyKing));
  loosePieces = except(enemyPieces, Danger.attacked);
}

/** @inline */
function weight(table: i32, index: i32): i32 {
  if (HAS_TAPS && Taps.onWeight) Taps.onWeight!(table + index);
  return load<i8>(PRIOR_WEIGHTS + table + index);
}

/** In the histories' units, in which 8,192 more makes a cutoff e times as likely. @inline */
export function priorOf(position: Position, move: Move): i32 {
  const to = targetOf(move);
  const rows = rowsOf(move);
  const attacks = attacksOf(pieceAfter(move), to, position.occupied);
  const hangs = contains(losingSquares(move), to);
  const risk = i32(contains(Danger.attacked, to)) + i32(hangs);
  const group = <i32>load<u8>(rows, FAMILY) * RISKS + risk;
  const checks = overlaps(attacks, enemyKing);
  const targets =
    i32(checks) +
    2 * i32(overlaps(attacks, enemyMajors)) +
    4 * i32(overlaps(attacks, enemyPieces)) +
    8 * i32(overlaps(attacks, loosePieces));
  const escapes = contains(Danger.threatened, select(NO_SQUARE, originOf(move), isDrop(move)));
  const offsetRow = <i32>load<u8>(rows, OFFSET_ROW);
  const sum =
    weight(BY_KIND, <i32>load<u8>(rows, KIND_ROW) + risk) +
    weight(BY_TARGETS, 16 * group + targets) +
    weight(BY_RESCUE, 4 * group + i32(escapes) + 2 * i32(overlaps(attacks, Danger.threatened))) +
    weight(BY_RANK, <i32>load<u8>(rows, RANK_ROW) + load<u8>(ranks + to)) +
    weight(BY_ENEMY_KING, offsetRow + load<u8>(fromEnemyKing + to)) +
    weight(BY_OWN_KING, offsetRow + load<u8>(fromOwnKing + to)) +
    weight(BY_LAST_MOVE, offsetRow + load<u8>(fromLastMove + to));
  const ifSafe = select(P.CHECK_BONUS, 0, checks) + select(P.ESCAPE_BONUS, 0, escapes);
  return sum * WEIGHT_UNIT + select(select(P.UNSAFE_CHECK_BONUS, -P.HANGING_PENALTY, checks), ifSafe, hangs);
}
