// A result is stored with the attacker's least hand that mates, or the largest that fails, so that it also settles
// other positions with the same board. The defender holds whatever the attacker does not.
import { neighbours, reach } from "../board/attacks";
import { both, except, filesWithout, firstSquare, hasSeveral, isAny } from "../board/bitboard";
import { between } from "../board/geometry";
import { covers, Hand, handField, handUnit, holds } from "../board/hand";
import { droppedType, isDrop, Move, targetOf } from "../board/move";
import { GOLD, handTypeOf, KNIGHT, makePiece, NO_PIECE, opponent, PAWN } from "../board/piece";
import { Position } from "../board/position";

/** Every count at the most that its bits hold. */
export const FULL_HAND: Hand = 0x7777771f;

/** The larger count of each type. */
export function handUnion(a: Hand, b: Hand): Hand {
  if (covers(a, b)) return a;
  let union: Hand = 0;
  for (let type = PAWN; type <= GOLD; type++) union |= max(a & handField(type), b & handField(type));
  return union;
}

/** The smaller count of each type. */
export function handIntersection(a: Hand, b: Hand): Hand {
  return FULL_HAND - handUnion(FULL_HAND - a, FULL_HAND - b);
}

/** The hand that the attacker needs before `move` in order to hold `hand` after it. */
export function handBeforeCheck(position: Position, move: Move, hand: Hand): Hand {
  if (isDrop(move)) {
    const type = droppedType(move);
    return holds(FULL_HAND - hand, type) ? hand + handUnit(type) : hand;
  }
  const captured = position.pieceOn(targetOf(move));
  return captured != NO_PIECE && holds(hand, handTypeOf(captured)) ? hand - handUnit(handTypeOf(captured)) : hand;
}

/** An escape by a drop works only while the attacker leaves the defender a piece of that type. */
export function handBeforeEscape(position: Position, move: Move, hand: Hand): Hand {
  if (!isDrop(move)) return hand;
  const type = droppedType(move);
  const field = handField(type);
  const others = (position.handOf(0) & field) + (position.handOf(1) & field) - handUnit(type);
  return (hand & ~field) | min(hand & field, others);
}

/** Against a distant check, the attacker must keep every piece of the types that the defender could not interpose. */
export function keepingInterposers(position: Position, hand: Hand): Hand {
  const side = position.side;
  if (hasSeveral(position.checkers)) return hand;
  if (!isAny(between(position.kingOf(side), firstSquare(position.checkers)))) return hand;
  for (let type = PAWN; type <= GOLD; type++) {
    const field = handField(type);
    if (!holds(position.handOf(side), type)) hand = (hand & ~field) | (position.handOf(opponent(side)) & field);
  }
  return hand;
}

/** A failure says nothing about the types that the attacker lacks but could have dropped with check. */
export function withoutUntriedDrops(position: Position, hand: Hand): Hand {
  const side = position.side;
  const king = position.kingOf(opponent(side));
  for (let type = PAWN; type <= GOLD; type++) {
    if (holds(position.handOf(side), type)) continue;
    let squares = except(reach(makePiece(opponent(side), type), king), position.occupied);
    // A slider that can check from afar can also check from next to the king.
    if (type != KNIGHT) squares = both(squares, neighbours(king));
    if (type == PAWN) squares = both(squares, filesWithout(position.own(position.pawns)));
    if (isAny(squares)) hand &= ~handField(type);
  }
  return hand;
}
