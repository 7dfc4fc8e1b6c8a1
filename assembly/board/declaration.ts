import { neighbours } from "./attacks";
import { Bitboard, both, contains, countSquares, either, except, only, promotionZone } from "./bitboard";
import { countInHand, Hand } from "./hand";
import { isSafeForKing } from "./legality";
import { boardMove, Move, NO_MOVE } from "./move";
import { BISHOP, BLACK, Color, GOLD, KING, makePiece, PAWN, ROOK, WHITE } from "./piece";
import { Position } from "./position";
import { makeSquare, seenBy, Square } from "./square";

export const enum EnteringKingRule {
  None,
  Points24,
  Points24Handicap,
  Points27,
  Points27Handicap,
  Try,
}

/** Move16's code for a declaration. It is no move on the board. */
export const DECLARE_WIN: Move = 0x0183;

const FULL_SET_POINTS = 54;
const PIECES_NEEDED_IN_ZONE = 10;

export function handPoints(hand: Hand): i32 {
  let points = 0;
  for (let type = PAWN; type <= GOLD; type++)
    points += countInHand(hand, type) * (type == BISHOP || type == ROOK ? 5 : 1);
  return points;
}

export function boardPoints(position: Position, squares: Bitboard): i32 {
  const kings = either(only(position.kingOf(BLACK)), only(position.kingOf(WHITE)));
  return (
    countSquares(except(squares, kings)) + 4 * countSquares(both(squares, either(position.bishops, position.rooks)))
  );
}

function pointsNeeded(position: Position, rule: EnteringKingRule): i32 {
  const base = rule <= EnteringKingRule.Points24Handicap ? 31 : position.side == BLACK ? 28 : 27;
  const allowsHandicap = rule == EnteringKingRule.Points24Handicap || rule == EnteringKingRule.Points27Handicap;
  if (!allowsHandicap || position.side == BLACK) return base;
  const inPlay =
    boardPoints(position, position.occupied) + handPoints(position.handOf(BLACK)) + handPoints(position.handOf(WHITE));
  return base - (FULL_SET_POINTS - inPlay);
}

function canDeclare(position: Position, rule: EnteringKingRule): bool {
  const inZone = position.own(promotionZone(position.side));
  if (position.inCheck || countSquares(inZone) - 1 < PIECES_NEEDED_IN_ZONE) return false;
  return boardPoints(position, inZone) + handPoints(position.handOf(position.side)) >= pointsNeeded(position, rule);
}

/** The other king's starting square, which `color`'s king must reach under the try rule. */
export function throneFor(color: Color): Square {
  return seenBy(color, makeSquare(4, 0));
}

function tryMove(position: Position): Move {
  const side = position.side;
  const king = position.kingOf(side);
  const throne = throneFor(side);
  const canStep = contains(except(neighbours(king), position.piecesOf(side)), throne);
  return canStep && isSafeForKing(position, throne) ? boardMove(makePiece(side, KING), king, throne) : NO_MOVE;
}

/** How the side to move wins at once under `rule`: DECLARE_WIN, the king's move of a try, or NO_MOVE. @inline */
export function enteringKingWin(position: Position, rule: EnteringKingRule): Move {
  if (!contains(promotionZone(position.side), position.kingOf(position.side)) || rule == EnteringKingRule.None)
    return NO_MOVE;
  if (rule == EnteringKingRule.Try) return tryMove(position);
  return canDeclare(position, rule) ? DECLARE_WIN : NO_MOVE;
}
