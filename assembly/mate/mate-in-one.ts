// Finds mates by a contact check or a knight without making a move. It misses mates from a distance and those that
// rest on a discovered attack, and it never claims a false one.
import { approachesTo, attacksOf, neighbours, reach, standingRoom } from "../board/attacks";
import {
  Bitboard,
  both,
  contains,
  either,
  except,
  firstSquare,
  isAny,
  noSquares,
  only,
  overlaps,
  promotionZone,
  withoutFirst,
} from "../board/bitboard";
import { holds } from "../board/hand";
import { boardMove, drop, Move, NO_MOVE, promotion } from "../board/move";
import {
  BISHOP,
  canPromote,
  GOLD,
  KNIGHT,
  LANCE,
  makePiece,
  opponent,
  Piece,
  PieceType,
  PROMOTED,
  ROOK,
  SILVER,
  typeOf,
  withOtherColor,
} from "../board/piece";
import { Position } from "../board/position";
import { NO_SQUARE, Square } from "../board/square";
import { attackersOf, exposesKing, findPins } from "../board/threats";

/** The exact test, for `piece` checking from `to` by contact or as a knight. `from` is NO_SQUARE for a drop. */
function isMate(position: Position, piece: Piece, from: Square, to: Square): bool {
  const side = position.side;
  const enemy = opponent(side);
  const king = position.kingOf(enemy);
  const mover = only(from);
  const occupied = either(except(position.occupied, mover), only(to));

  for (
    let rest = except(attackersOf(position, to, enemy, occupied), only(king));
    isAny(rest);
    rest = withoutFirst(rest)
  ) {
    const afterCapture = except(occupied, only(firstSquare(rest)));
    if (!isAny(except(attackersOf(position, king, side, afterCapture), mover))) return false;
  }

  const withoutKing = except(occupied, only(king));
  const defenders = except(position.piecesOf(enemy), only(to));
  const flights = except(neighbours(king), either(defenders, attacksOf(piece, to, withoutKing)));
  for (let rest = flights; isAny(rest); rest = withoutFirst(rest)) {
    if (!isAny(except(attackersOf(position, firstSquare(rest), side, withoutKing), mover))) return false;
  }

  findPins(position);
  return !exposesKing(position, side, from, to);
}

/** `flights` are the king's unattacked squares: a mating piece must cover all of them but the one it stands on. @inline */
function coversFlights(piece: Piece, to: Square, flights: Bitboard): bool {
  return !isAny(except(flights, either(reach(piece, to), only(to))));
}

/** @inline */
function findDrop(position: Position, type: PieceType, squares: Bitboard, flights: Bitboard): Move {
  const side = position.side;
  if (!holds(position.handOf(side), type)) return NO_MOVE;
  const piece = makePiece(side, type);
  const checking = reach(withOtherColor(piece), position.kingOf(opponent(side)));
  for (let rest = both(squares, checking); isAny(rest); rest = withoutFirst(rest)) {
    const to = firstSquare(rest);
    if (coversFlights(piece, to, flights) && isMate(position, piece, NO_SQUARE, to)) return drop(piece, to);
  }
  return NO_MOVE;
}

function findMatingDrop(position: Position, squares: Bitboard, flights: Bitboard): Move {
  let move = findDrop(position, GOLD, squares, flights);
  if (move == NO_MOVE) move = findDrop(position, SILVER, squares, flights);
  if (move == NO_MOVE) move = findDrop(position, ROOK, squares, flights);
  if (move == NO_MOVE) move = findDrop(position, BISHOP, squares, flights);
  if (move == NO_MOVE) move = findDrop(position, LANCE, squares, flights);
  return move;
}

/** The first of `squares` from which `piece`, arriving from `from`, mates; else NO_SQUARE. @inline */
function findMatingSquare(
  position: Position,
  piece: Piece,
  from: Square,
  squares: Bitboard,
  flights: Bitboard,
): Square {
  const checking = reach(withOtherColor(piece), position.kingOf(opponent(position.side)));
  for (let rest = both(squares, checking); isAny(rest); rest = withoutFirst(rest)) {
    const to = firstSquare(rest);
    if (coversFlights(piece, to, flights) && isMate(position, piece, from, to)) return to;
  }
  return NO_SQUARE;
}

function findMatingBoardMove(position: Position, movers: Bitboard, squares: Bitboard, flights: Bitboard): Move {
  const zone = promotionZone(position.side);
  for (let rest = movers; isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const piece = position.pieceOn(from);
    const targets = both(attacksOf(piece, from, position.occupied), squares);
    if (!isAny(targets)) continue;
    if (canPromote(typeOf(piece))) {
      const to = findMatingSquare(
        position,
        piece + PROMOTED,
        from,
        contains(zone, from) ? targets : both(targets, zone),
        flights,
      );
      if (to != NO_SQUARE) return promotion(piece, from, to);
    }
    const to = findMatingSquare(position, piece, from, both(targets, standingRoom(piece)), flights);
    if (to != NO_SQUARE) return boardMove(piece, from, to);
  }
  return NO_MOVE;
}

/** A mating move, or NO_MOVE. Not in check. */
export function findMateInOne(position: Position): Move {
  const side = position.side;
  const enemy = opponent(side);
  const king = position.kingOf(enemy);
  const around = neighbours(king);
  const own = position.piecesOf(side);
  const sliders = both(position.sliders, own);
  const steppers = except(both(approachesTo(king, side), own), sliders);

  let attacked = noSquares();
  // Squares that may still be guarded after one attacker has moved onto them.
  let backed = noSquares();
  let movers = except(steppers, only(position.kingOf(side)));
  for (let rest = steppers; isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const attacks = reach(position.pieceOn(from), from);
    backed = either(backed, both(attacked, attacks));
    attacked = either(attacked, attacks);
  }
  for (let rest = sliders; isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const piece = position.pieceOn(from);
    const unblocked = reach(piece, from);
    if (!overlaps(unblocked, around)) continue;
    const attacks = attacksOf(piece, from, position.occupied);
    const behindOwnPiece = overlaps(attacks, own) ? except(unblocked, attacks) : noSquares();
    backed = either(backed, either(both(attacked, attacks), behindOwnPiece));
    attacked = either(attacked, attacks);
    movers = either(movers, only(from));
  }

  const flights = except(around, either(position.piecesOf(enemy), attacked));
  const guarded = both(around, attacked);
  const targets = except(both(guarded, backed), own);
  if (!isAny(flights)) {
    const knightSquares = reach(makePiece(enemy, KNIGHT), king);
    const knightDrop = findDrop(position, KNIGHT, except(knightSquares, position.occupied), flights);
    if (knightDrop != NO_MOVE) return knightDrop;
    const knightMove = findMatingBoardMove(
      position,
      both(movers, position.knights),
      except(knightSquares, own),
      flights,
    );
    if (knightMove != NO_MOVE) return knightMove;
  }
  const dropSquares = except(guarded, position.occupied);
  const matingDrop = isAny(dropSquares) ? findMatingDrop(position, dropSquares, flights) : NO_MOVE;
  if (matingDrop != NO_MOVE || !isAny(targets)) return matingDrop;
  return findMatingBoardMove(position, movers, targets, flights);
}
