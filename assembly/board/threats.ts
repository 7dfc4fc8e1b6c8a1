import { isSlider, neighbours, reach } from "./attacks";
import {
  Bitboard,
  both,
  contains,
  either,
  except,
  firstSquare,
  hasSeveral,
  isAny,
  noSquares,
  only,
  overlaps,
  withoutFirst,
} from "./bitboard";
import { between, isOnSameRay } from "./geometry";
import { isDrop, Move, originOf, pieceAfter, targetOf } from "./move";
import {
  BISHOP,
  BLACK,
  Color,
  GOLD,
  KNIGHT,
  LANCE,
  makePiece,
  opponent,
  PAWN,
  ROOK,
  SILVER,
  WHITE,
  withOtherColor,
} from "./piece";
import { Position } from "./position";
import { bishopAttacks, rookAttacks } from "./sliders";
import { NO_SQUARE, Square } from "./square";

/** Pieces of either side that would attack `square` by a step if they belonged to `attacker`. @inline */
export function steppersReaching(position: Position, square: Square, attacker: Color): Bitboard {
  const backward = makePiece(opponent(attacker), 0);
  const pawnsAndKnights = either(
    both(reach(backward + PAWN, square), position.pawns),
    both(reach(backward + KNIGHT, square), position.knights),
  );
  const generals = either(
    both(reach(backward + SILVER, square), position.silvers),
    both(reach(backward + GOLD, square), position.golds),
  );
  return either(either(pawnsAndKnights, generals), both(neighbours(square), position.crowned));
}

/** Lances of either side that would point at `square` if they belonged to `attacker`. @inline */
export function lancesFacing(position: Position, square: Square, attacker: Color): Bitboard {
  return both(reach(makePiece(opponent(attacker), LANCE), square), position.lances);
}

/** The pieces of `attacker` that attack `square` when `occupied` is what blocks sliders. */
export function attackersOf(position: Position, square: Square, attacker: Color, occupied: Bitboard): Bitboard {
  const straight = both(
    rookAttacks(square, occupied),
    either(position.rooks, lancesFacing(position, square, attacker)),
  );
  const diagonal = both(bishopAttacks(square, occupied), position.bishops);
  return both(
    either(steppersReaching(position, square, attacker), either(straight, diagonal)),
    position.piecesOf(attacker),
  );
}

/** @inline */
function findPinsOn(position: Position, color: Color): void {
  const king = position.kingOf(color);
  const enemy = opponent(color);
  const aligned = either(
    either(both(reach(ROOK, king), position.rooks), both(reach(BISHOP, king), position.bishops)),
    lancesFacing(position, king, enemy),
  );
  let shields = noSquares();
  let pinners = noSquares();
  for (let rest = both(aligned, position.piecesOf(enemy)); isAny(rest); rest = withoutFirst(rest)) {
    const slider = firstSquare(rest);
    const inTheWay = both(between(king, slider), position.occupied);
    if (hasSeveral(inTheWay)) continue;
    shields = either(shields, inTheWay);
    if (overlaps(inTheWay, position.piecesOf(color))) pinners = either(pinners, only(slider));
  }
  position.setPins(color, shields, pinners);
}

function findPinsNow(position: Position): void {
  findPinsOn(position, BLACK);
  findPinsOn(position, WHITE);
  position.hasPins = 1;
}

/** Must precede legality tests, `givesCheck` and SEE. It is not part of making a move, as many leaves never ask. @inline */
export function findPins(position: Position): void {
  if (!position.hasPins) findPinsNow(position);
}

/** Whether moving from `from` to `to` opens a line to the king of `color`. @inline */
export function exposesKing(position: Position, color: Color, from: Square, to: Square): bool {
  assert(position.hasPins);
  return contains(position.shieldsOf(color), from) && !isOnSameRay(position.kingOf(color), from, to);
}

/** @inline */
export function givesCheck(position: Position, move: Move): bool {
  const enemy = opponent(position.side);
  const king = position.kingOf(enemy);
  const piece = pieceAfter(move);
  const to = targetOf(move);
  const from = select(NO_SQUARE, originOf(move), isDrop(move));
  if (contains(reach(withOtherColor(piece), king), to)) {
    if (!isSlider(piece) || !overlaps(between(king, to), except(position.occupied, only(from)))) return true;
  }
  return exposesKing(position, enemy, from, to);
}
