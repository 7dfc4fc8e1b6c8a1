// Counts of what presses on one side: its king's room, the checks that it faces, and its pieces in danger.
import { neighbours, reach } from "../../board/attacks";
import {
  advanced,
  Bitboard,
  both,
  countSquares,
  either,
  except,
  farRanks,
  filesWithout,
  includeAt,
  promotionZone,
} from "../../board/bitboard";
import { attackedByCheaper } from "../../board/coverage";
import { countInHand, Hand, holds } from "../../board/hand";
import { BISHOP, GOLD, KNIGHT, LANCE, makePiece, opponent, PAWN, PieceType, ROOK, SILVER } from "../../board/piece";
import { Position } from "../../board/position";
import { distance, fileOf, rankOf, seenBy, Square, SQUARE_COUNT } from "../../board/square";
import { Siege } from "./siege";
import { BY_TENSION, COUNTS, Rows, withRow } from "./tables";

/** The outer ring is the squares two steps from the king. */
const enum Tension {
  KingRank,
  KingFileFromEdge,
  Flights,
  /** Attacked, and guarded by nothing but the king. */
  WeakInRing,
  WeakAndEmptyInRing,
  /** Attacked twice, and guarded once at most. */
  OutnumberedInRing,
  FreeInOuterRing,
  WeakInOuterRing,
  GeneralsNearKing,
  InvadersNearKing,
  PawnsBearingOnKing,

  // Squares from which the enemy could check without losing the piece.
  GoldChecks,
  SilverChecks,
  CloseDropChecks,
  DistantDropChecks,
  OutnumberingDropChecks,
  CloseMoveChecks,
  MajorMoveChecks,
  DiscoveredChecks,

  // The enemy's hand.
  Pawns,
  Lances,
  Knights,
  Silvers,
  Golds,
  Bishops,
  Rooks,

  /** Attacked while unguarded, or by a cheaper piece. */
  ThreatenedPieces,
  PinnedPieces,
  /** Pieces that a pawn could be dropped in front of. */
  OpenToPawnDrops,
  SafePawnPromotions,
  AttackedInCamp,
  /** In fours. */
  CoveredSquares,
}

const OUTER_RINGS = memory.data(SQUARE_COUNT * 16, 64);

export function initTensions(): void {
  for (let king = 0; king < SQUARE_COUNT; king++) {
    for (let square = 0; square < SQUARE_COUNT; square++)
      if (distance(king, square) == 2) includeAt(OUTER_RINGS + (king << 4), square);
  }
}

/** @inline */
function outerRingOf(king: Square): Bitboard {
  return v128.load(king << 4, OUTER_RINGS);
}

/** The squares within two steps of the king. @inline */
export function zoneOf(king: Square): Bitboard {
  return either(neighbours(king), outerRingOf(king));
}

/** @inline */
function withCount(rows: Rows, tension: Tension, count: i32): Rows {
  return withRow(rows, BY_TENSION + tension * COUNTS + min(count, COUNTS - 1));
}

/** @inline */
function withSquares(rows: Rows, tension: Tension, squares: Bitboard): Rows {
  return withCount(rows, tension, countSquares(squares));
}

/** @inline */
function ifHeld(hand: Hand, type: PieceType, squares: Bitboard): Bitboard {
  return both(squares, i32x4.splat(-i32(holds(hand, type))));
}

/** Those that depend on nothing but the pieces and the attacks in the king's zone. @inline */
export function withZoneTensions(rows: Rows, position: Position, siege: Siege): Rows {
  const own = siege.own;
  const enemy = siege.enemy;
  const king = siege.king;
  const ring = siege.ring;
  const outerRing = outerRingOf(king);
  const zone = zoneOf(king);
  const weak = except(enemy.byAny, own.byArmy);
  const generals = both(siege.defenders, either(position.silvers, position.golds));
  rows = withCount(rows, Tension.KingRank, rankOf(seenBy(siege.color, king)));
  rows = withCount(rows, Tension.KingFileFromEdge, min(fileOf(king), 8 - fileOf(king)));
  rows = withSquares(rows, Tension.Flights, siege.flights);
  rows = withSquares(rows, Tension.WeakInRing, both(ring, weak));
  rows = withSquares(rows, Tension.WeakAndEmptyInRing, except(both(ring, weak), position.occupied));
  rows = withSquares(rows, Tension.OutnumberedInRing, both(ring, except(enemy.twiceByArmy, own.twiceByArmy)));
  rows = withSquares(rows, Tension.FreeInOuterRing, except(outerRing, either(siege.defenders, enemy.byAny)));
  rows = withSquares(rows, Tension.WeakInOuterRing, both(outerRing, weak));
  rows = withSquares(rows, Tension.GeneralsNearKing, both(zone, generals));
  rows = withSquares(rows, Tension.InvadersNearKing, except(both(zone, siege.attackers), position.pawns));
  rows = withSquares(rows, Tension.GoldChecks, both(siege.safeForDrops, reach(makePiece(siege.color, GOLD), king)));
  rows = withSquares(rows, Tension.SilverChecks, both(siege.safeForDrops, reach(makePiece(siege.color, SILVER), king)));
  return withSquares(rows, Tension.CloseMoveChecks, both(siege.safeForMoves, ring));
}

export function withHandTensions(rows: Rows, hand: Hand): Rows {
  rows = withCount(rows, Tension.Pawns, countInHand(hand, PAWN));
  rows = withCount(rows, Tension.Lances, countInHand(hand, LANCE));
  rows = withCount(rows, Tension.Knights, countInHand(hand, KNIGHT));
  rows = withCount(rows, Tension.Silvers, countInHand(hand, SILVER));
  rows = withCount(rows, Tension.Golds, countInHand(hand, GOLD));
  rows = withCount(rows, Tension.Bishops, countInHand(hand, BISHOP));
  return withCount(rows, Tension.Rooks, countInHand(hand, ROOK));
}

/** Where a piece from the enemy's hand would check. Pawns aside, which seldom matter. @inline */
function dropChecks(siege: Siege): Bitboard {
  const hand = siege.enemyHand;
  const color = siege.color;
  const king = siege.king;
  const byGolds = ifHeld(hand, GOLD, reach(makePiece(color, GOLD), king));
  const bySilvers = ifHeld(hand, SILVER, reach(makePiece(color, SILVER), king));
  const byKnights = ifHeld(hand, KNIGHT, reach(makePiece(color, KNIGHT), king));
  const byLances = ifHeld(hand, LANCE, both(siege.straight, reach(makePiece(color, LANCE), king)));
  const byMajors = either(ifHeld(hand, ROOK, siege.straight), ifHeld(hand, BISHOP, siege.diagonal));
  return either(either(either(byGolds, bySilvers), either(byKnights, byLances)), byMajors);
}

/** The checks that need the hand, or the board beyond the zone. Needs `findPins`. @inline */
export function withCheckTensions(rows: Rows, position: Position, siege: Siege): Rows {
  const enemy = siege.enemy;
  const ring = siege.ring;
  const drops = except(dropChecks(siege), position.occupied);
  const safeDrops = both(siege.safeForDrops, drops);
  const outnumbered = both(ring, except(enemy.twiceByArmy, siege.own.twiceByArmy));
  const byMajors = either(both(siege.straight, enemy.byRooks), both(siege.diagonal, enemy.byBishops));
  rows = withSquares(rows, Tension.CloseDropChecks, both(safeDrops, ring));
  rows = withSquares(rows, Tension.DistantDropChecks, except(safeDrops, ring));
  rows = withSquares(rows, Tension.OutnumberingDropChecks, both(drops, outnumbered));
  rows = withSquares(rows, Tension.MajorMoveChecks, both(siege.safeForMoves, byMajors));
  return withSquares(rows, Tension.DiscoveredChecks, both(position.shieldsOf(siege.color), siege.attackers));
}

/** Needs `findPins`. @inline */
export function withThreatTensions(rows: Rows, position: Position, siege: Siege): Rows {
  const color = siege.color;
  const own = siege.own;
  const enemy = siege.enemy;
  const pieces = except(siege.defenders, position.pawns);
  const hanging = except(both(pieces, enemy.byAny), own.byAny);
  const heads = except(advanced(color, except(pieces, farRanks(color, 1))), position.occupied);
  const pawnFiles = ifHeld(siege.enemyHand, PAWN, filesWithout(both(position.pawns, siege.attackers)));
  const camp = promotionZone(opponent(color));
  const promotions = except(both(camp, enemy.byPawns), either(own.byAny, siege.attackers));
  rows = withSquares(rows, Tension.PawnsBearingOnKing, both(zoneOf(siege.king), enemy.byPawns));
  rows = withSquares(rows, Tension.ThreatenedPieces, either(hanging, attackedByCheaper(position, color, enemy)));
  rows = withSquares(rows, Tension.PinnedPieces, both(position.shieldsOf(color), siege.defenders));
  rows = withSquares(rows, Tension.OpenToPawnDrops, both(heads, pawnFiles));
  rows = withSquares(rows, Tension.SafePawnPromotions, promotions);
  rows = withSquares(rows, Tension.AttackedInCamp, both(camp, enemy.byAny));
  return withCount(rows, Tension.CoveredSquares, countSquares(own.byAny) >> 2);
}
