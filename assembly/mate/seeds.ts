// First guesses at the numbers of a node that has not been expanded.
import { countSquares } from "../board/bitboard";
import { isDrop, pieceAfter, targetOf } from "../board/move";
import { Color, KING, NO_PIECE, opponent, typeOf } from "../board/piece";
import { Position } from "../board/position";
import { Square } from "../board/square";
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

/** A check is promising if it is backed up or takes a piece. */
export function seedCheck(position: Position, node: Node): void {
  const balance = balanceAfter(position, node);
  const captures = position.pieceOn(targetOf(node.move)) != NO_PIECE;
  if (balance >= 0) raise(node, 2, 4);
  else raise(node, (balance < -1 ? 6 : 4) - (captures ? 2 : 0), captures ? 3 : 2);
}

/** Taking the checking piece is the likeliest escape, and an unguarded interposition the least likely. */
export function seedEvasion(position: Position, node: Node): void {
  if (position.pieceOn(targetOf(node.move)) != NO_PIECE) raise(node, 4, 2);
  else if (typeOf(pieceAfter(node.move)) == KING) raise(node, 2, 2);
  else if (balanceAfter(position, node) >= 0) raise(node, 4, 3);
  else raise(node, 2, 4);
}
