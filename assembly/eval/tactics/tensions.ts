// Counts of what presses on one side: its king's room, the checks that it faces, and its pieces in danger.
import { reach } from "../../board/attacks";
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
import { distance, fileOf, rankOf, seenBy, SQUARE_COUNT } from "../../board/square";
import { Siege } from "./siege";
import { BY_TENSION, COUNTS, Rows, TENSIONS } from "./tables";

/** The outer ring is the squares two steps from the king. */
@unmanaged
class Tensions {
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
  pawnsBearingOnKing!: i16;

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
  lances!: i16;
  knights!: i16;
  silvers!: i16;
  golds!: i16;
  bishops!: i16;
  rooks!: i16;

  /** Attacked while unguarded, or by a cheaper piece. */
  threatenedPieces!: i16;
  pinnedPieces!: i16;
  /** Pieces that a pawn could be dropped in front of. */
  openToPawnDrops!: i16;
  safePawnPromotions!: i16;
  attackedInCamp!: i16;
  /** In fours. */
  coveredSquares!: i16;
}

const OUTER_RINGS = memory.data(SQUARE_COUNT * 16, 64);
/** Each tension's row for a count of 0. */
const FIRST_ROWS = memory.data(TENSIONS * 2, 64);

export function initTensions(): void {
  for (let king = 0; king < SQUARE_COUNT; king++) {
    for (let square = 0; square < SQUARE_COUNT; square++)
      if (distance(king, square) == 2) includeAt(OUTER_RINGS + (king << 4), square);
  }
  for (let index = 0; index < TENSIONS; index++) store<u16>(index << 1, BY_TENSION + index * COUNTS, FIRST_ROWS);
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
function countAroundKing(tensions: Tensions, position: Position, siege: Siege): void {
  const own = siege.own;
  const enemy = siege.enemy;
  const king = siege.king;
  const ring = siege.ring;
  const outerRing = v128.load(king << 4, OUTER_RINGS);
  const near = either(ring, outerRing);
  const weak = except(enemy.byAny, own.byArmy);
  tensions.kingRank = <i16>rankOf(seenBy(siege.color, king));
  tensions.kingFileFromEdge = <i16>min(fileOf(king), 8 - fileOf(king));
  tensions.flights = count(siege.flights);
  tensions.weakInRing = count(both(ring, weak));
  tensions.weakAndEmptyInRing = count(except(both(ring, weak), position.occupied));
  tensions.outnumberedInRing = count(both(ring, except(enemy.twiceByArmy, own.twiceByArmy)));
  tensions.freeInOuterRing = count(except(outerRing, either(siege.defenders, enemy.byAny)));
  tensions.weakInOuterRing = count(both(outerRing, weak));
  tensions.generalsNearKing = count(both(both(near, siege.defenders), either(position.silvers, position.golds)));
  tensions.invadersNearKing = count(except(both(near, siege.attackers), position.pawns));
  tensions.pawnsBearingOnKing = count(both(near, enemy.byPawns));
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

/** @inline */
function countChecks(tensions: Tensions, position: Position, siege: Siege): void {
  const enemy = siege.enemy;
  const ring = siege.ring;
  const safeForDrops = siege.safeForDrops;
  const drops = except(dropChecks(siege), position.occupied);
  const byMajors = either(both(siege.straight, enemy.byRooks), both(siege.diagonal, enemy.byBishops));
  tensions.goldChecks = count(both(safeForDrops, reach(makePiece(siege.color, GOLD), siege.king)));
  tensions.silverChecks = count(both(safeForDrops, reach(makePiece(siege.color, SILVER), siege.king)));
  tensions.closeDropChecks = count(both(both(safeForDrops, drops), ring));
  tensions.distantDropChecks = count(except(both(safeForDrops, drops), ring));
  tensions.outnumberingDropChecks = count(both(both(drops, ring), except(enemy.twiceByArmy, siege.own.twiceByArmy)));
  tensions.closeMoveChecks = count(both(siege.safeForMoves, ring));
  tensions.majorMoveChecks = count(both(siege.safeForMoves, byMajors));
  tensions.discoveredChecks = count(both(position.shieldsOf(siege.color), siege.attackers));
}

/** @inline */
function countHand(tensions: Tensions, hand: Hand): void {
  tensions.pawns = <i16>countInHand(hand, PAWN);
  tensions.lances = <i16>countInHand(hand, LANCE);
  tensions.knights = <i16>countInHand(hand, KNIGHT);
  tensions.silvers = <i16>countInHand(hand, SILVER);
  tensions.golds = <i16>countInHand(hand, GOLD);
  tensions.bishops = <i16>countInHand(hand, BISHOP);
  tensions.rooks = <i16>countInHand(hand, ROOK);
}

/** @inline */
function countThreats(tensions: Tensions, position: Position, siege: Siege): void {
  const color = siege.color;
  const own = siege.own;
  const enemy = siege.enemy;
  const pieces = except(siege.defenders, position.pawns);
  const hanging = except(both(pieces, enemy.byAny), own.byAny);
  const heads = except(advanced(color, except(pieces, farRanks(color, 1))), position.occupied);
  const pawnFiles = ifHeld(siege.enemyHand, PAWN, filesWithout(both(position.pawns, siege.attackers)));
  const camp = promotionZone(opponent(color));
  tensions.threatenedPieces = count(either(hanging, attackedByCheaper(position, color, enemy)));
  tensions.pinnedPieces = count(both(position.shieldsOf(color), siege.defenders));
  tensions.openToPawnDrops = count(both(heads, pawnFiles));
  tensions.safePawnPromotions = count(except(both(camp, enemy.byPawns), either(own.byAny, siege.attackers)));
  tensions.attackedInCamp = count(both(camp, enemy.byAny));
  tensions.coveredSquares = count(own.byAny) >> 2;
}

/** Appends the counts themselves, which `countsToRows` must turn into rows. Needs `findPins`. @inline */
export function withTensions(rows: Rows, position: Position, siege: Siege): Rows {
  const tensions = changetype<Tensions>(rows);
  countAroundKing(tensions, position, siege);
  countChecks(tensions, position, siege);
  countHand(tensions, siege.enemyHand);
  countThreats(tensions, position, siege);
  return rows + offsetof<Tensions>();
}

/** Called last, since reading a vector waits for small writes that are still under way. @inline */
export function countsToRows(rows: Rows): void {
  for (let at: usize = 0; at < offsetof<Tensions>(); at += 16) {
    const counts = i16x8.min_s(v128.load(rows + at), i16x8.splat(<i16>COUNTS - 1));
    v128.store(rows + at, i16x8.add(counts, v128.load(at, FIRST_ROWS)));
  }
}
