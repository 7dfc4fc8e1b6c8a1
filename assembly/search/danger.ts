// Which squares and pieces of the side to move are in danger. Most of a shogi position's hundred moves put a piece where it
// is simply taken, and would otherwise use up the places of the moves that get a real search.
import { neighbours } from "../board/attacks";
import { Bitboard, both, either, except, noSquares } from "../board/bitboard";
import { attackedByCheaper, Coverage, findCoverage } from "../board/coverage";
import { isDrop, Move, pieceBefore } from "../board/move";
import {
  BISHOP,
  DRAGON,
  GOLD,
  HORSE,
  KING,
  KNIGHT,
  LANCE,
  opponent,
  PAWN,
  PieceType,
  PROMOTED,
  ROOK,
  SILVER,
  typeOf,
} from "../board/piece";
import { Position } from "../board/position";

/** Bitboards by piece type: where it is lost after a board move, and where after a drop. */
const AFTER_MOVE: usize = 0;
const AFTER_DROP: usize = 256;
const COVERAGE_AT: usize = 512;
export const DANGER_BYTES = COVERAGE_AT + 2 * offsetof<Coverage>();

let tables: usize = 0;

export class Danger {
  /** The squares that the enemy attacks. */
  static attacked: Bitboard = noSquares();
  /** Own pieces that the enemy could win. */
  static threatened: Bitboard = noSquares();
}

export function useDanger(address: usize): void {
  tables = address;
}

/** `byCheaper` is what cheaper enemy pieces attack. @inline */
function setDanger(type: PieceType, byCheaper: Bitboard, afterMove: Bitboard, afterDrop: Bitboard): void {
  v128.store(tables + (type << 4), either(byCheaper, afterMove), AFTER_MOVE);
  v128.store(tables + (type << 4), either(byCheaper, afterDrop), AFTER_DROP);
}

/** Prepares `Danger` and `losingSquares`. */
export function findDanger(position: Position): void {
  const side = position.side;
  const own = changetype<Coverage>(tables + COVERAGE_AT);
  const enemy = changetype<Coverage>(tables + COVERAGE_AT + offsetof<Coverage>());
  findCoverage(own, position, side);
  findCoverage(enemy, position, opponent(side));
  const attacked = enemy.byAny;
  const byPawns = enemy.byPawns;
  const byLightPieces = enemy.byLightPieces;
  const byGenerals = enemy.byGenerals;

  // A piece that moves to a square is one of the attackers of it.
  const afterMove = except(attacked, either(own.twiceByArmy, both(own.byArmy, neighbours(position.kingOf(side)))));
  const afterDrop = except(attacked, own.byAny);
  setDanger(PAWN, noSquares(), afterMove, afterDrop);
  setDanger(LANCE, byPawns, afterMove, afterDrop);
  setDanger(KNIGHT, byPawns, afterMove, afterDrop);
  setDanger(SILVER, byLightPieces, afterMove, afterDrop);
  setDanger(GOLD, byLightPieces, afterMove, afterDrop);
  setDanger(BISHOP, byGenerals, afterMove, afterDrop);
  setDanger(ROOK, byGenerals, afterMove, afterDrop);
  setDanger(KING, attacked, afterMove, afterDrop);
  for (let type = PAWN + PROMOTED; type < HORSE; type++) setDanger(type, byPawns, afterMove, afterDrop);
  setDanger(HORSE, byGenerals, afterMove, afterDrop);
  setDanger(DRAGON, byGenerals, afterMove, afterDrop);

  const loose = position.own(except(afterDrop, position.pawns));
  Danger.threatened = either(attackedByCheaper(position, side, enemy), loose);
  Danger.attacked = attacked;
}

/** The squares on which the piece that `move` moves would be lost. @inline */
export function losingSquares(move: Move): Bitboard {
  return v128.load(tables + select(AFTER_DROP, AFTER_MOVE, isDrop(move)) + (typeOf(pieceBefore(move)) << 4));
}
