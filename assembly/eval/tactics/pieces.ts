// Rows for the pieces that matter most: the defender's attacked ones, and the enemy's major pieces and those that can check.
import { approachesTo, neighbours, reach } from "../../board/attacks";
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
  noSquares,
  only,
  promotionZone,
  whichAreAny,
  whichOverlap,
  withoutFirst,
} from "../../board/bitboard";
import {
  BLACK,
  canPromote,
  GOLD,
  makePiece,
  opponent,
  Piece,
  PROMOTED,
  typeOf,
  WHITE,
  withOtherColor,
} from "../../board/piece";
import { Position } from "../../board/position";
import { bishopAttacks, rookAttacks } from "../../board/sliders";
import { NO_SQUARE, Square, SQUARE_COUNT } from "../../board/square";
import { Siege } from "./siege";
import { BY_ATTACKED_PIECE, BY_CHECKING_PIECE, BY_MAJOR_PIECE, kindOf, Rows, withRow, withRowIf } from "./tables";
import { zoneOf } from "./tensions";

/** By square and defender. */
const PROMOTION_SQUARES = memory.data((SQUARE_COUNT + 1) * 2 * 16, 64);

export function initPromotionSquares(): void {
  for (let from = 0; from < SQUARE_COUNT; from++) {
    for (let defender = BLACK; defender <= WHITE; defender++) {
      const camp = promotionZone(opponent(defender));
      v128.store((from << 5) + (defender << 4), contains(camp, from) ? allSquares() : camp, PROMOTION_SQUARES);
    }
  }
}

/** By the piece, its cheapest attacker, whether it has a second one, its guards, and how near it is to its king. @inline */
export function withAttackedPieces(rows: Rows, position: Position, siege: Siege): Rows {
  const own = siege.own;
  const enemy = siege.enemy;
  const ring = siege.ring;
  const zone = zoneOf(siege.king);
  const attacked = except(both(siege.defenders, enemy.byAny), only(siege.king));
  for (let rest = attacked; isAny(rest); rest = withoutFirst(rest)) {
    const at = firstSquare(rest);
    const square = only(at);
    const cheapness = popcnt(whichOverlap(square, enemy.byPawns, enemy.byLightPieces, enemy.byGenerals, enemy.byArmy));
    const guards = popcnt(whichOverlap(square, own.byAny, own.byArmy, own.twiceByArmy, noSquares()));
    const others = whichOverlap(square, enemy.twiceByArmy, ring, zone, noSquares());
    const attack = 2 * (5 * kindOf(position.pieceOn(at)) + cheapness) + (others & 1);
    rows = withRow(rows, BY_ATTACKED_PIECE + 3 * (4 * attack + guards) + 2 - popcnt(others >> 1));
  }
  return rows;
}

/** Where the enemy's piece on `from` would promote. @inline */
function promotionSquares(siege: Siege, from: Square): Bitboard {
  return v128.load((from << 5) + (siege.color << 4), PROMOTION_SQUARES);
}

/** By the piece, and by whether one of its `checks` is safe, one captures, and one is next to the king. @inline */
function withChecks(rows: Rows, siege: Siege, piece: Piece, checks: Bitboard): Rows {
  const manner = whichAreAny(
    both(checks, siege.ring),
    both(checks, siege.defenders),
    both(checks, siege.safeForMoves),
    checks,
  );
  return withRowIf(rows, BY_CHECKING_PIECE + 8 * kindOf(piece) + (manner & 7), manner != 0);
}

/** By the piece, its safe moves, whether it is attacked, and whether it can enter the camp or stands in it. @inline */
function withMajors(rows: Rows, position: Position, siege: Siege, isBishop: bool): Rows {
  const own = siege.own;
  const occupied = position.occupied;
  const camp = promotionZone(opponent(siege.color));
  const unsafe = either(own.byGenerals, except(own.byAny, siege.enemy.twiceByArmy));
  const majors = both(siege.attackers, isBishop ? position.bishops : position.rooks);
  for (let rest = majors; isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const piece = position.pieceOn(from);
    const promoted = (piece / PROMOTED) & 1;
    const lines = isBishop ? bishopAttacks(from, occupied) : rookAttacks(from, occupied);
    const moves = except(either(lines, both(neighbours(from), reach(piece, from))), siege.attackers);
    const safeMoves = except(moves, unsafe);
    const freedom = 10 * (2 * promoted + i32(isBishop)) + min(countSquares(safeMoves), 9);
    const square = only(from);
    const standing = whichAreAny(both(own.byAny, square), both(camp, safeMoves), both(camp, square), noSquares());
    rows = withRow(rows, BY_MAJOR_PIECE + 8 * freedom + standing);

    const crowned = either(promotionSquares(siege, from), i32x4.splat(-promoted));
    const checking = either(isBishop ? siege.diagonal : siege.straight, both(siege.ring, crowned));
    rows = withChecks(rows, siege, piece, both(moves, checking));
  }
  return rows;
}

/** @inline */
export function withMajorPieces(rows: Rows, position: Position, siege: Siege): Rows {
  return withMajors(withMajors(rows, position, siege, true), position, siege, false);
}

/** Lances are left out, since their checks are rare. @inline */
export function withCheckingSteppers(rows: Rows, position: Position, siege: Siege): Rows {
  const king = siege.king;
  const near = both(siege.attackers, approachesTo(king, opponent(siege.color)));
  const asGold = reach(makePiece(siege.color, GOLD), king);
  for (let rest = except(near, either(position.sliders, position.crowned)); isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const piece = position.pieceOn(from);
    const promoting = promotionSquares(siege, select(from, NO_SQUARE, canPromote(typeOf(piece))));
    const checking = either(reach(withOtherColor(piece), king), both(asGold, promoting));
    rows = withChecks(rows, siege, piece, except(both(reach(piece, from), checking), siege.attackers));
  }
  return rows;
}
