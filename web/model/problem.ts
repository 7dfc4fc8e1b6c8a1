// The mate problem in a record.
import { type ImmutableNode, type ImmutableRecord, reverseColor } from "tsshogi";
import { followsFoul, moveOf, positionNode, positionOf } from "./nodes.ts";
import { GAME_STARTS } from "./presets.ts";

export function hasKingToMate(node: ImmutableNode): boolean {
  return positionOf(node).board.findKing(reverseColor(node.nextColor)) !== undefined;
}

/** The record's main line from `node`, if it is legal and the first, the last and every other move check. */
function solutionFrom(node: ImmutableNode): string[] | undefined {
  const moves: string[] = [];
  for (let each = node.next; moveOf(each); each = each!.next) {
    if ((moves.length % 2 === 0 && !each!.isCheck) || followsFoul(each!)) return undefined;
    moves.push(moveOf(each)!.usi);
  }
  return moves.length % 2 === 1 ? moves : undefined;
}

/** The start, if the record is a solution or the defender is to move, and otherwise the position on the board. */
export function problemIn({ first, current }: ImmutableRecord): {
  node: ImmutableNode;
  solution: string[] | undefined;
} {
  const shown = positionNode(current);
  const node = solutionFrom(first) || !hasKingToMate(shown) || followsFoul(shown) ? first : shown;
  return { node, solution: solutionFrom(node) };
}

/** A game begins with one of the usual positions. */
export function mayBeProblem({ first }: ImmutableRecord): boolean {
  return !Object.values<string>(GAME_STARTS).includes(first.sfen);
}
