import { neighbours } from "../../board/attacks";
import { allSquares, Bitboard, either, except } from "../../board/bitboard";
import { Coverage, coverageOf } from "../../board/coverage";
import { Hand } from "../../board/hand";
import { Color, opponent } from "../../board/piece";
import { Position } from "../../board/position";
import { bishopAttacks, rookAttacks } from "../../board/sliders";
import { Square } from "../../board/square";

/** One side as the defender: what all the tables ask about it. */
@unmanaged
export class Siege {
  /** The squares next to the king. */
  ring!: Bitboard;
  /** Those of them that it can move to. */
  flights!: Bitboard;
  /** From where a rook would check, and from where a bishop would. */
  straight!: Bitboard;
  diagonal!: Bitboard;
  /** Where the enemy can put a piece without losing it. */
  safeForDrops!: Bitboard;
  safeForMoves!: Bitboard;
  defenders!: Bitboard;
  attackers!: Bitboard;
  /** A field of a class type would be tested for null at each use. */
  ownAddress!: usize;
  enemyAddress!: usize;
  color!: Color;
  king!: Square;
  enemyHand!: Hand;

  @inline get own(): Coverage {
    return changetype<Coverage>(this.ownAddress);
  }

  @inline get enemy(): Coverage {
    return changetype<Coverage>(this.enemyAddress);
  }
}

/** `color` must have a king. Needs `findCoverage`. @inline */
export function findSiege(siege: Siege, position: Position, color: Color): void {
  const own = coverageOf(position, color);
  const enemy = coverageOf(position, opponent(color));
  const king = position.kingOf(color);
  const ring = neighbours(king);
  const attackers = position.piecesOf(opponent(color));
  const occupied = position.occupied;
  const unguarded = except(allSquares(), own.byArmy);
  const straight = rookAttacks(king, occupied);
  const diagonal = bishopAttacks(king, occupied);
  siege.ring = ring;
  siege.flights = except(ring, either(position.piecesOf(color), enemy.byAny));
  siege.straight = straight;
  siege.diagonal = diagonal;
  siege.safeForDrops = except(unguarded, either(occupied, except(ring, enemy.byAny)));
  siege.safeForMoves = except(unguarded, either(attackers, except(ring, enemy.twiceByArmy)));
  siege.defenders = position.piecesOf(color);
  siege.attackers = attackers;
  siege.ownAddress = changetype<usize>(own);
  siege.enemyAddress = changetype<usize>(enemy);
  siege.color = color;
  siege.king = king;
  siege.enemyHand = position.handOf(opponent(color));
}
