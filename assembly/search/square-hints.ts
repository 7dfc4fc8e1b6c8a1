// What the board says about quiet moves before any history does. Most of a shogi position's hundred moves put a piece
// where it is simply taken, and would otherwise use up the places of the moves that get a real search.
import { attacksOf, reach } from "../board/attacks";
import {
  advanced,
  Bitboard,
  both,
  contains,
  either,
  except,
  firstSquare,
  isAny,
  noSquares,
  withoutFirst,
} from "../board/bitboard";
import { isDrop, Move, originOf, pieceAfter, pieceBefore, targetOf } from "../board/move";
import {
  BISHOP,
  Color,
  DRAGON,
  GOLD,
  HORSE,
  KING,
  KNIGHT,
  LANCE,
  makePiece,
  opponent,
  PAWN,
  PieceType,
  PROMOTED,
  ROOK,
  SILVER,
  typeOf,
} from "../board/piece";
import { Position } from "../board/position";
import { bishopAttacks, rookAttacks } from "../board/sliders";
import { NO_SQUARE } from "../board/square";
import { CHECK_BONUS, ESCAPE_BONUS, HANGING_PENALTY, THREAT_BONUS, UNSAFE_CHECK_BONUS } from "./parameters";

/** Bitboards by piece type: where it is lost after a board move, where after a drop, where it checks and threatens. */
const AFTER_MOVE: usize = 0;
const AFTER_DROP: usize = 256;
const CHECKS: usize = 512;
const THREATS: usize = 768;
const THREATENED: usize = 1024;
export const HINT_BYTES: usize = 1088;

let hints: usize = 0;
/** The second result of `attackedBy`. */
let attackedTwice = noSquares();

export function useHints(address: usize): void {
  hints = address;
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
  v128.store(hints + (type << 4), either(byCheaper, afterMove), AFTER_MOVE);
  v128.store(hints + (type << 4), either(byCheaper, afterDrop), AFTER_DROP);
}

function setChecks(type: PieceType, squares: Bitboard): void {
  v128.store(hints + (type << 4), squares, CHECKS);
}

function findCheckSquares(position: Position): void {
  const enemy = opponent(position.side);
  const king = position.kingOf(enemy);
  const diagonal = bishopAttacks(king, position.occupied);
  const straight = rookAttacks(king, position.occupied);
  const gold = reach(makePiece(enemy, GOLD), king);
  setChecks(PAWN, reach(makePiece(enemy, PAWN), king));
  setChecks(LANCE, both(straight, reach(makePiece(enemy, LANCE), king)));
  setChecks(KNIGHT, reach(makePiece(enemy, KNIGHT), king));
  setChecks(SILVER, reach(makePiece(enemy, SILVER), king));
  setChecks(BISHOP, diagonal);
  setChecks(ROOK, straight);
  setChecks(GOLD, gold);
  for (let type = PAWN + PROMOTED; type < HORSE; type++) setChecks(type, gold);
  setChecks(HORSE, either(diagonal, reach(KING, king)));
  setChecks(DRAGON, either(straight, reach(KING, king)));
}

/** The squares from which a piece of `type`, taking one step, attacks one of `targets`. @inline */
function setThreats(type: PieceType, enemy: Color, targets: Bitboard): void {
  let squares = noSquares();
  for (let rest = targets; isAny(rest); rest = withoutFirst(rest))
    squares = either(squares, reach(makePiece(enemy, type), firstSquare(rest)));
  v128.store(hints + (type << 4), squares, THREATS);
}

/** Where a cheap piece attacks a dearer one. */
function findThreatSquares(position: Position): void {
  const enemy = opponent(position.side);
  const enemies = position.piecesOf(enemy);
  const majors = both(either(position.bishops, position.rooks), enemies);
  const generals = both(either(position.silvers, position.golds), enemies);
  v128.store(hints + (PAWN << 4), advanced(enemy, except(enemies, position.pawns)), THREATS);
  setThreats(KNIGHT, enemy, either(generals, majors));
  setThreats(SILVER, enemy, majors);
  setThreats(GOLD, enemy, majors);
}

/** Prepares `hintFor` for the side to move. */
export function findHints(position: Position): void {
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
  v128.store(hints, both(either(byCheaper, except(afterDrop, position.pawns)), own), THREATENED);
  findCheckSquares(position);
  findThreatSquares(position);
}

/** A bonus for a quiet move's place in the order. @inline */
export function hintFor(move: Move): i32 {
  const to = targetOf(move);
  const danger = hints + select(AFTER_DROP, AFTER_MOVE, isDrop(move)) + (typeOf(pieceBefore(move)) << 4);
  const hangs = contains(v128.load(danger), to);
  const checks = contains(v128.load(hints + (typeOf(pieceAfter(move)) << 4), CHECKS), to);
  const escapes = contains(v128.load(hints, THREATENED), select(NO_SQUARE, originOf(move), isDrop(move)));
  const threatens = contains(v128.load(hints + (typeOf(pieceAfter(move)) << 4), THREATS), to);
  const ifSafe = select(CHECK_BONUS, 0, checks) + select(ESCAPE_BONUS, 0, escapes) + select(THREAT_BONUS, 0, threatens);
  return select(select(UNSAFE_CHECK_BONUS, -HANGING_PENALTY, checks), ifSafe, hangs);
}
