import { noSquares } from "./bitboard";
import { handUnit } from "./hand";
import { droppedType, isDrop, Move, NO_MOVE, originOf, pieceAfter, pieceBefore, targetOf } from "./move";
import { handTypeOf, KING, makePiece, NO_PIECE, opponent, typeOf } from "./piece";
import { Position } from "./position";
import { attackersOf, findPins, givesCheck } from "./threats";
import { boardKeyOf, handKeyOf, SIDE_KEY } from "./zobrist";

/** @inline */
function beginNext(position: Position, move: Move): Position {
  const next = position.next;
  next.copyPiecesFrom(position);
  next.side = opponent(position.side);
  next.ply = position.ply + 1;
  next.lastMove = move;
  next.hasPins = 0;
  next.forgetAccumulators();
  return next;
}

/** Writes the position after a legal move into the next slot and returns it. `checks` is its `givesCheck`. */
export function makeMove(position: Position, move: Move, checks: bool): Position {
  const next = beginNext(position, move);
  const side = position.side;
  const to = targetOf(move);
  const piece = pieceAfter(move);
  const captured = position.pieceOn(to);
  let boardKey = position.boardKey ^ SIDE_KEY ^ boardKeyOf(piece, to);
  let handKey = position.handKey;

  if (isDrop(move)) {
    next.setHand(side, position.handOf(side) - handUnit(droppedType(move)));
    handKey -= handKeyOf(piece);
  } else {
    const from = originOf(move);
    next.togglePiece(pieceBefore(move), from);
    next.setPieceOn(from, NO_PIECE);
    boardKey ^= boardKeyOf(pieceBefore(move), from);
    if (captured != NO_PIECE) {
      assert(typeOf(captured) != KING);
      next.togglePiece(captured, to);
      next.setHand(side, position.handOf(side) + handUnit(handTypeOf(captured)));
      boardKey ^= boardKeyOf(captured, to);
      handKey += handKeyOf(makePiece(side, handTypeOf(captured)));
    }
    next.setKing(side, select(to, position.kingOf(side), typeOf(piece) == KING));
  }
  next.togglePiece(piece, to);
  next.setPieceOn(to, piece);

  next.boardKey = boardKey;
  next.handKey = handKey;
  next.captured = captured;
  next.historyLength = position.historyLength + 1;
  next.checkers = checks ? attackersOf(next, next.kingOf(opponent(side)), side, next.occupied) : noSquares();
  return next;
}

/** `makeMove` for callers that do not already know whether the move checks. */
export function play(position: Position, move: Move): Position {
  findPins(position);
  return makeMove(position, move, givesCheck(position, move));
}

/** Passes the turn. Not while in check. */
export function makeNullMove(position: Position): Position {
  const next = beginNext(position, NO_MOVE);
  next.boardKey = position.boardKey ^ SIDE_KEY;
  next.handKey = position.handKey;
  next.captured = NO_PIECE;
  next.historyLength = 0;
  next.checkers = noSquares();
  return next;
}

/** The key that `makeMove` would give. @inline */
export function keyAfter(position: Position, move: Move): u64 {
  const to = targetOf(move);
  const piece = pieceAfter(move);
  const boardKey = position.boardKey ^ SIDE_KEY ^ boardKeyOf(piece, to);
  if (isDrop(move)) return boardKey ^ (position.handKey - handKeyOf(piece));
  const captured = position.pieceOn(to);
  const gained = select(makePiece(position.side, handTypeOf(captured)), NO_PIECE, captured != NO_PIECE);
  const moved = boardKey ^ boardKeyOf(pieceBefore(move), originOf(move)) ^ boardKeyOf(captured, to);
  return moved ^ (position.handKey + handKeyOf(gained));
}
