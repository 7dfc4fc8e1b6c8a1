// Futile interpositions. After an interposition the attacker may take the piece, with a check from that square, and hand
// it back: those two plies cost nothing. Or it plays on as usual, and they count. So the position after an interposition
// is a node with a key of its own, whose lengths are two more than those of the plain position.
// Each free capture brings the check nearer to the king, so there is an end to them.
import { reach } from "../board/attacks";
import { contains } from "../board/bitboard";
import { handUnit } from "../board/hand";
import { Move, pieceAfter, targetOf } from "../board/move";
import { handTypeOf, KING, makePiece, NO_PIECE, opponent, typeOf } from "../board/piece";
import { Position } from "../board/position";
import { handKeyOf } from "../board/zobrist";
import { Edge, Node } from "./node";
import { Path, Step } from "./path";
import { Rule } from "./rule";

/** Whether an answer to a check might be futile. @inline */
export function mayBeFutile(position: Position, evasion: Move): bool {
  if (Path.rule != Rule.Tsume) return false;
  return typeOf(pieceAfter(evasion)) != KING && position.pieceOn(targetOf(evasion)) == NO_PIECE;
}

/** It leaves the low bits alone, by which the path finds repetitions. */
function keyOfInterposition(node: Node): u64 {
  return (<u64>(targetOf(node.move) + 1) * 0x9e3779b97f4a7c15) << 16;
}

export function makeInterposition(node: Node): void {
  node.boardKey ^= keyOfInterposition(node);
  node.edge = <u8>Edge.Interposition;
}

/** For an interposition that is mated with no free capture. */
export function makePlain(node: Node): void {
  node.boardKey ^= keyOfInterposition(node);
  node.edge = <u8>Edge.Plain;
  node.plies -= 2;
}

export function canCaptureFreely(position: Position, check: Move): bool {
  const to = targetOf(check);
  if (to != targetOf(position.lastMove)) return false;
  return contains(reach(pieceAfter(check), to), position.kingOf(opponent(position.side)));
}

/** Gives the piece that the last move took to the side that lost it. */
export function handBack(position: Position): void {
  const type = handTypeOf(position.captured);
  const defender = position.side;
  const attacker = opponent(defender);
  position.setHand(attacker, position.handOf(attacker) - handUnit(type));
  position.setHand(defender, position.handOf(defender) + handUnit(type));
  position.handKey += handKeyOf(makePiece(defender, type)) - handKeyOf(makePiece(attacker, type));
}

/** Of equally long defences the line shows the highest, so it has an interposition only if nothing else lasts as long. */
export function tieRank(step: Step, defence: Node): i32 {
  if (defence.edge == Edge.Interposition) return 0;
  return mayBeFutile(step.position, defence.move) ? 1 : 2;
}
