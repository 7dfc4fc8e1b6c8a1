// Rows for the pieces that matter most: the defender's attacked ones, and the enemy's major pieces and those that can check.
import { approachesTo, attacksOf, reach } from "../../board/attacks";
import {
  allSquares,
  Bitboard,
  both,
  contains,
  countSquares,
  either,
  except,
  firstSquare,
  isAny,
  only,
  overlaps,
  promotionZone,
  withoutFirst,
} from "../../board/bitboard";
import {
  BISHOP,
  canPromote,
  GOLD,
  makePiece,
  opponent,
  Piece,
  PROMOTED,
  typeOf,
  withOtherColor,
} from "../../board/piece";
import { Position } from "../../board/position";
import { distance, Square } from "../../board/square";
import { Siege } from "./siege";
import { BY_ATTACKED_PIECE, BY_CHECKING_PIECE, BY_MAJOR_PIECE, kindOf, Rows, withRow, withRowIf } from "./tables";

/** @inline */
function bit(set: Bitboard, square: Square): i32 {
  return i32(contains(set, square));
}

/** By the piece, its cheapest attacker, whether it has a second one, its guards, and how near it is to its king. @inline */
export function withAttackedPieces(rows: Rows, position: Position, siege: Siege): Rows {
  const own = siege.own;
  const enemy = siege.enemy;
  const attacked = except(both(siege.defenders, enemy.byAny), only(siege.king));
  for (let rest = attacked; isAny(rest); rest = withoutFirst(rest)) {
    const at = firstSquare(rest);
    const cheapness =
      bit(enemy.byPawns, at) + bit(enemy.byLightPieces, at) + bit(enemy.byGenerals, at) + bit(enemy.byArmy, at);
    const attack = 2 * (5 * kindOf(position.pieceOn(at)) + cheapness) + bit(enemy.twiceByArmy, at);
    const guards = bit(own.byAny, at) + bit(own.byArmy, at) + bit(own.twiceByArmy, at);
    rows = withRow(rows, BY_ATTACKED_PIECE + 3 * (4 * attack + guards) + min(distance(at, siege.king), 3) - 1);
  }
  return rows;
}

/** Where the enemy's piece on `from` would promote. @inline */
function promotionSquares(siege: Siege, from: Square): Bitboard {
  const zone = promotionZone(opponent(siege.color));
  return either(zone, both(allSquares(), i32x4.splat(-bit(zone, from))));
}

/** By the piece, and by whether one of its `checks` is safe, one captures, and one is next to the king. @inline */
function withChecks(rows: Rows, siege: Siege, piece: Piece, checks: Bitboard): Rows {
  const manner =
    4 * i32(overlaps(checks, siege.safeForMoves)) +
    2 * i32(overlaps(checks, siege.defenders)) +
    i32(overlaps(checks, siege.ring));
  return withRowIf(rows, BY_CHECKING_PIECE + 8 * kindOf(piece) + manner, isAny(checks));
}

/** By the piece, its safe moves, whether it is attacked, and whether it can enter the camp or stands in it. @inline */
export function withMajorPieces(rows: Rows, position: Position, siege: Siege): Rows {
  const own = siege.own;
  const camp = promotionZone(opponent(siege.color));
  const unsafe = either(own.byGenerals, except(own.byAny, siege.enemy.twiceByArmy));
  const majors = both(siege.attackers, either(position.bishops, position.rooks));
  for (let rest = majors; isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const piece = position.pieceOn(from);
    const isBishop = (piece & 7) == BISHOP;
    const isPromoted = (piece & PROMOTED) != 0;
    const moves = except(attacksOf(piece, from, position.occupied), siege.attackers);
    const safeMoves = except(moves, unsafe);
    const freedom = 10 * (2 * i32(isPromoted) + i32(isBishop)) + min(countSquares(safeMoves), 9);
    const standing = 4 * bit(camp, from) + 2 * i32(overlaps(safeMoves, camp)) + bit(own.byAny, from);
    rows = withRow(rows, BY_MAJOR_PIECE + 8 * freedom + standing);

    const crowned = either(promotionSquares(siege, from), i32x4.splat(-i32(isPromoted)));
    const lines = v128.bitselect(siege.diagonal, siege.straight, i32x4.splat(-i32(isBishop)));
    rows = withChecks(rows, siege, piece, both(moves, either(lines, both(siege.ring, crowned))));
  }
  return rows;
}

/** Lances are left out, since their checks are rare. @inline */
export function withCheckingSteppers(rows: Rows, position: Position, siege: Siege): Rows {
  const near = both(siege.attackers, approachesTo(siege.king, opponent(siege.color)));
  const asGold = reach(makePiece(siege.color, GOLD), siege.king);
  for (let rest = except(near, either(position.sliders, position.crowned)); isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const piece = position.pieceOn(from);
    const promoting = both(promotionSquares(siege, from), i32x4.splat(-i32(canPromote(typeOf(piece)))));
    const checking = either(reach(withOtherColor(piece), siege.king), both(asGold, promoting));
    rows = withChecks(rows, siege, piece, except(both(reach(piece, from), checking), siege.attackers));
  }
  return rows;
}
