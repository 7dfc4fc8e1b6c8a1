// First guesses at the numbers of a node that has not been expanded.
import { countSquares } from "../board/bitboard";
import { isDrop, Move, originOf, pieceAfter, targetOf } from "../board/move";
import { BISHOP, Color, KING, NO_PIECE, opponent, PAWN, ROOK, typeOf } from "../board/piece";
import { Position } from "../board/position";
import { isInPromotionZone, Square } from "../board/square";
import { attackersOf } from "../board/threats";
import { Node } from "./node";

function countAttackers(position: Position, square: Square, color: Color): i32 {
  return countSquares(attackersOf(position, square, color, position.occupied));
}

/** How many more pieces of the mover than of its enemy bear on the target once `node`'s move is made. */
function balanceAfter(position: Position, node: Node): i32 {
  const to = targetOf(node.move);
  const supporters = countAttackers(position, to, position.side) - i32(!isDrop(node.move));
  return supporters - countAttackers(position, to, opponent(position.side));
}

function raise(node: Node, proof: u32, disproof: u32): void {
  node.setNumbers(max(node.proof, proof), max(node.disproof, disproof));
}

/** A pawn, bishop or rook that declines to promote. It helps only to avoid a pawn-drop mate. */
export function declinesPromotion(side: Color, move: Move): bool {
  const type = typeOf(pieceAfter(move));
  if (isDrop(move) || (type != PAWN && type != BISHOP && type != ROOK)) return false;
  return isInPromotionZone(side, originOf(move)) || isInPromotionZone(side, targetOf(move));
}

/** A check is promising if it is backed up or takes a piece. */
export function seedCheck(position: Position, node: Node): void {
  if (declinesPromotion(position.side, node.move)) return raise(node, 32, 1);
  const balance = balanceAfter(position, node);
  if (balance >= 0) raise(node, 2, 2);
  else if (position.pieceOn(targetOf(node.move)) != NO_PIECE) raise(node, 4, 2);
  else raise(node, balance < -1 ? 12 : 6, 2);
}

/** Taking the checking piece is the likeliest escape, and an unguarded interposition the least likely. */
export function seedEvasion(position: Position, node: Node): void {
  if (position.pieceOn(targetOf(node.move)) != NO_PIECE) raise(node, 4, 2);
  else if (typeOf(pieceAfter(node.move)) == KING) raise(node, 2, 2);
  else if (balanceAfter(position, node) >= 0) raise(node, 4, 3);
  else raise(node, 2, 4);
}
