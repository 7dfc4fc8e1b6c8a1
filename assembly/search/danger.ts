// Which squares and pieces of the side to move are in danger. Most of a shogi position's hundred moves put a piece where it
// is simply taken, and would otherwise use up the places of the moves that get a real search.
import { attacksOf } from "../board/attacks";
import {
  advanced,
  Bitboard,
  both,
  either,
  except,
  firstSquare,
  isAny,
  noSquares,
  withoutFirst,
} from "../board/bitboard";
import { isDrop, Move, pieceBefore } from "../board/move";
import {
  BISHOP,
  Color,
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
export const DANGER_BYTES: usize = 512;

let tables: usize = 0;
/** The second result of `addAttacks`. */
let attackedTwice = noSquares();

export class Danger {
  /** The squares that the enemy attacks. */
  static attacked: Bitboard = noSquares();
  /** Own pieces that the enemy could win. */
  static threatened: Bitboard = noSquares();
}

export function useDanger(address: usize): void {
  tables = address;
}

/** `attacked` and what `pieces` add to it. @inline */
function addAttacks(position: Position, attacked: Bitboard, pieces: Bitboard): Bitboard {
  let twice = attackedTwice;
  for (let rest = pieces; isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const attacks = attacksOf(position.pieceOn(from), from, position.occupied);
    twice = either(twice, both(attacked, attacks));
    attacked = either(attacked, attacks);
  }
  attackedTwice = twice;
  return attacked;
}

function pawnAttacks(position: Position, color: Color): Bitboard {
  return advanced(color, both(position.pawns, position.piecesOf(color)));
}

/** `byCheaper` is what cheaper enemy pieces attack. @inline */
function setDanger(type: PieceType, byCheaper: Bitboard, afterMove: Bitboard, afterDrop: Bitboard): void {
  v128.store(tables + (type << 4), either(byCheaper, afterMove), AFTER_MOVE);
  v128.store(tables + (type << 4), either(byCheaper, afterDrop), AFTER_DROP);
}

/** Prepares `Danger` and `losingSquares`. */
export function findDanger(position: Position): void {
  const side = position.side;
  const enemies = position.piecesOf(opponent(side));
  const own = position.piecesOf(side);
  const majors = either(position.bishops, position.rooks);
  const lightPieces = either(position.lances, position.knights);
  const generals = either(position.silvers, position.golds);

  const byPawns = pawnAttacks(position, opponent(side));
  const byLightPieces = addAttacks(position, byPawns, both(lightPieces, enemies));
  const byGenerals = addAttacks(position, byLightPieces, both(generals, enemies));
  const attacked = addAttacks(position, byGenerals, both(either(majors, position.crowned), enemies));
  attackedTwice = noSquares();
  const defended = addAttacks(position, pawnAttacks(position, side), except(own, position.pawns));

  // A piece that moves to a square is one of the attackers of it.
  const afterMove = except(attacked, attackedTwice);
  const afterDrop = except(attacked, defended);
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

  const byCheaper = either(both(lightPieces, byPawns), either(both(generals, byLightPieces), both(majors, byGenerals)));
  Danger.threatened = both(either(byCheaper, except(afterDrop, position.pawns)), own);
  Danger.attacked = attacked;
}

/** The squares on which the piece that `move` moves would be lost. @inline */
export function losingSquares(move: Move): Bitboard {
  return v128.load(tables + select(AFTER_DROP, AFTER_MOVE, isDrop(move)) + (typeOf(pieceBefore(move)) << 4));
}
