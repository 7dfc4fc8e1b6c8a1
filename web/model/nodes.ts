// Small questions about tsshogi's tree of moves.
import { type ImmutableNode, type ImmutableRecord, Move, Position } from "tsshogi";
import type { GameLine } from "../../src/shogi/game-line.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";

export function moveOf(node: ImmutableNode | null): Move | undefined {
  return node?.move instanceof Move ? node.move : undefined;
}

/** An ending, such as a resignation, has the position of the move before it. */
export function positionNode(node: ImmutableNode): ImmutableNode {
  return moveOf(node) ? node : (node.prev ?? node);
}

export function positionOf(node: ImmutableNode): Position {
  return Position.newBySFEN(node.sfen)!;
}

/** The node and the other moves from the same position, main line first. */
export function siblingsOf(node: ImmutableNode): ImmutableNode[] {
  const siblings = [];
  for (let each: ImmutableNode | null = node.prev?.next ?? node; each; each = each.branch) siblings.push(each);
  return siblings;
}

/** Where these moves lead, if the record has them all. */
export function follow(from: ImmutableNode, moves: readonly Move[]): ImmutableNode | undefined {
  return moves.reduce<ImmutableNode | undefined>(
    (node, { usi }) => (node?.next ? siblingsOf(node.next).find((each) => moveOf(each)?.usi === usi) : undefined),
    from,
  );
}

/** As a new record is. */
export function isBlank({ first }: ImmutableRecord): boolean {
  return !first.next && !first.comment && first.sfen === START_SFEN;
}

/** From the start to the node. */
export function pathTo(node: ImmutableNode): ImmutableNode[] {
  const path = [];
  for (let each: ImmutableNode | null = node; each; each = each.prev) path.push(each);
  return path.reverse();
}

export function gameLineTo(node: ImmutableNode): GameLine {
  const path = pathTo(node);
  return { sfen: path[0]!.sfen, moves: path.flatMap((each) => moveOf(each)?.usi ?? []) };
}

/** A record may end in an illegal move. The position after it can be shown, but not played from or analysed. */
export function followsFoul(node: ImmutableNode): boolean {
  const last = positionNode(node);
  return last.move instanceof Move && !positionOf(last.prev!).isValidMove(last.move);
}
