// Counts of what presses on one side: its king's room, the checks that it faces, and its pieces in danger.
// They are the inputs of tactics.ts.
import { neighbours, reach } from "../board/attacks";
import { allSquares, Bitboard, both, countSquares, either, except, includeAt, promotionZone } from "../board/bitboard";
import { attackedByCheaper, Coverage } from "../board/coverage";
import { countInHand, Hand, holds } from "../board/hand";
import { BISHOP, Color, GOLD, KNIGHT, LANCE, makePiece, opponent, PAWN, PieceType, ROOK, SILVER } from "../board/piece";
import { Position } from "../board/position";
import { bishopAttacks, rookAttacks } from "../board/sliders";
import { distance, fileOf, rankOf, seenBy, Square, SQUARE_COUNT } from "../board/square";

/** The ring is the squares next to the king, and the outer ring those two steps from it. */
@unmanaged
export class Tensions {
  kingRank!: i16;
  kingFileFromEdge!: i16;
  flights!: i16;
  /** Attacked, and guarded by nothing but the king. */
  weakInRing!: i16;
  weakAndEmptyInRing!: i16;
  /** Attacked twice, and guarded once at most. */
  outnumberedInRing!: i16;
  freeInOuterRing!: i16;
  weakInOuterRing!: i16;
  generalsNearKing!: i16;
  invadersNearKing!: i16;

  // Squares from which the enemy could check without losing the piece.
  goldChecks!: i16;
  silverChecks!: i16;
  closeDropChecks!: i16;
  distantDropChecks!: i16;
  outnumberingDropChecks!: i16;
  closeMoveChecks!: i16;
  majorMoveChecks!: i16;
  discoveredChecks!: i16;

  // The enemy's hand.
  pawns!: i16;
  knights!: i16;
  silvers!: i16;
  golds!: i16;
  bishops!: i16;
  rooks!: i16;

  /** Attacked while unguarded, or by a cheaper piece. */
  threatenedPieces!: i16;
  threatenedMajors!: i16;
  threatenedPawns!: i16;
  attackedMajors!: i16;
  attackedInCamp!: i16;
  coveredSquares!: i16;
}

const OUTER_RINGS = memory.data(SQUARE_COUNT * 16, 64);

export function initTensions(): void {
  for (let king = 0; king < SQUARE_COUNT; king++) {
    for (let square = 0; square < SQUARE_COUNT; square++)
      if (distance(king, square) == 2) includeAt(OUTER_RINGS + (king << 4), square);
  }
}

/** @inline */
function count(squares: Bitboard): i16 {
  return <i16>countSquares(squares);
}

/** @inline */
function ifHeld(hand: Hand, type: PieceType, squares: Bitboard): Bitboard {
  return both(squares, i32x4.splat(-i32(holds(hand, type))));
}

/** @inline */
function countAroundKing(tensions: Tensions, position: Position, color: Color, own: Coverage, enemy: Coverage): void {
  const king = position.kingOf(color);
  const ring = neighbours(king);
  const outerRing = v128.load(king << 4, OUTER_RINGS);
  const near = either(ring, outerRing);
  const closed = either(position.piecesOf(color), enemy.byAny);
  const weak = except(enemy.byAny, own.byArmy);
  tensions.kingRank = <i16>rankOf(seenBy(color, king));
  tensions.kingFileFromEdge = <i16>min(fileOf(king), 8 - fileOf(king));
  tensions.flights = min(count(except(ring, closed)), 3);
  tensions.weakInRing = count(both(ring, weak));
  tensions.weakAndEmptyInRing = count(except(both(ring, weak), position.occupied));
  tensions.outnumberedInRing = count(both(ring, except(enemy.twiceByArmy, own.twiceByArmy)));
  tensions.freeInOuterRing = count(except(outerRing, closed));
  tensions.weakInOuterRing = count(both(outerRing, weak));
  tensions.generalsNearKing = count(
    both(both(near, position.piecesOf(color)), either(position.silvers, position.golds)),
  );
  tensions.invadersNearKing = count(except(both(near, position.piecesOf(opponent(color))), position.pawns));
}

/** Where a piece from `hand` would check the king of `color`. Pawns aside, which seldom matter. @inline */
function dropChecks(hand: Hand, color: Color, king: Square, straight: Bitboard, diagonal: Bitboard): Bitboard {
  const byGolds = ifHeld(hand, GOLD, reach(makePiece(color, GOLD), king));
  const bySilvers = ifHeld(hand, SILVER, reach(makePiece(color, SILVER), king));
  const byKnights = ifHeld(hand, KNIGHT, reach(makePiece(color, KNIGHT), king));
  const byLances = ifHeld(hand, LANCE, both(straight, reach(makePiece(color, LANCE), king)));
  const byMajors = either(ifHeld(hand, ROOK, straight), ifHeld(hand, BISHOP, diagonal));
  return either(either(either(byGolds, bySilvers), either(byKnights, byLances)), byMajors);
}

/** @inline */
function countChecks(tensions: Tensions, position: Position, color: Color, own: Coverage, enemy: Coverage): void {
  const king = position.kingOf(color);
  const ring = neighbours(king);
  const enemies = position.piecesOf(opponent(color));
  const straight = rookAttacks(king, position.occupied);
  const diagonal = bishopAttacks(king, position.occupied);
  const drops = except(
    dropChecks(position.handOf(opponent(color)), color, king, straight, diagonal),
    position.occupied,
  );
  const unguarded = except(allSquares(), own.byArmy);
  const safeForDrops = except(unguarded, either(position.occupied, except(ring, enemy.byAny)));
  const safeForMoves = except(unguarded, either(enemies, except(ring, enemy.twiceByArmy)));
  const byMajors = either(both(straight, enemy.byRooks), both(diagonal, enemy.byBishops));
  tensions.goldChecks = count(both(safeForDrops, reach(makePiece(color, GOLD), king)));
  tensions.silverChecks = count(both(safeForDrops, reach(makePiece(color, SILVER), king)));
  tensions.closeDropChecks = count(both(both(safeForDrops, drops), ring));
  tensions.distantDropChecks = min(count(except(both(safeForDrops, drops), ring)), 2);
  tensions.outnumberingDropChecks = count(both(both(drops, ring), except(enemy.twiceByArmy, own.twiceByArmy)));
  tensions.closeMoveChecks = count(both(safeForMoves, ring));
  tensions.majorMoveChecks = count(both(safeForMoves, byMajors));
  tensions.discoveredChecks = count(both(position.shieldsOf(color), enemies));
}

/** @inline */
function countHand(tensions: Tensions, hand: Hand): void {
  tensions.pawns = <i16>min(countInHand(hand, PAWN), 2);
  tensions.knights = <i16>countInHand(hand, KNIGHT);
  tensions.silvers = <i16>countInHand(hand, SILVER);
  tensions.golds = <i16>countInHand(hand, GOLD);
  tensions.bishops = <i16>countInHand(hand, BISHOP);
  tensions.rooks = <i16>countInHand(hand, ROOK);
}

/** @inline */
function countThreats(tensions: Tensions, position: Position, color: Color, own: Coverage, enemy: Coverage): void {
  const attacked = both(position.piecesOf(color), enemy.byAny);
  const threatened = either(except(attacked, own.byAny), attackedByCheaper(position, color, enemy));
  const majors = either(position.bishops, position.rooks);
  tensions.threatenedPieces = count(except(threatened, position.pawns));
  tensions.threatenedMajors = count(both(threatened, majors));
  tensions.threatenedPawns = count(both(threatened, position.pawns));
  tensions.attackedMajors = count(both(attacked, majors));
  tensions.attackedInCamp = count(both(promotionZone(opponent(color)), enemy.byAny));
  tensions.coveredSquares = count(own.byAny);
}

/** For the side `color`, which must have a king. Needs `findPins`. */
export function findTensions(
  tensions: Tensions,
  position: Position,
  color: Color,
  own: Coverage,
  enemy: Coverage,
): void {
  countAroundKing(tensions, position, color, own, enemy);
  countChecks(tensions, position, color, own, enemy);
  countHand(tensions, position.handOf(opponent(color)));
  countThreats(tensions, position, color, own, enemy);
}
