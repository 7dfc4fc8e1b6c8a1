// Who won. An ending speaks of the side to move, which is wrong when a player resigns out of turn. A winner that the
// ending does not give is kept as a line of the last comment, in KIF's words, since every format has comments.
import {
  Color,
  type ImmutableNode,
  type ImmutableRecord,
  Move,
  reverseColor,
  SpecialMoveType as Ending,
} from "tsshogi";
import { legalLine, mainNodes } from "./game.ts";

/** Begins the comment that stands for a move which a record cannot hold. */
export const IMPOSSIBLE_MOVE = "反則手：";
const STATEMENT = /^まで\d+手で([先後])手の勝ち$\n?/m;

const WINS: string[] = [Ending.FOUL_WIN, Ending.ENTERING_OF_KING, Ending.WIN_BY_DEFAULT];
const LOSSES: string[] = [
  Ending.RESIGN,
  Ending.MATE,
  Ending.TIMEOUT,
  Ending.FOUL_LOSE,
  Ending.LOSE_BY_DEFAULT,
  Ending.TRY,
];

export function isEnding(node: ImmutableNode): boolean {
  return node.ply > 0 && !(node.move instanceof Move);
}

export function lastMainNode<Node extends { next: Node | null }>(record: { first: Node }): Node {
  return mainNodes(record).at(-1)!;
}

/** By the ending alone. */
export function impliedWinner({ move, nextColor }: Pick<ImmutableNode, "move" | "nextColor">): Color | undefined {
  if (move instanceof Move) return undefined;
  return WINS.includes(move.type) ? nextColor : LOSSES.includes(move.type) ? reverseColor(nextColor) : undefined;
}

export function statedWinner({ comment }: ImmutableNode): Color | undefined {
  const [, side] = STATEMENT.exec(comment) ?? [];
  return side === undefined ? undefined : side === "先" ? Color.BLACK : Color.WHITE;
}

export function withoutStatement(comment: string): string {
  return comment.replace(STATEMENT, "");
}

export function movesUpTo(node: ImmutableNode): number {
  return node.ply - Number(isEnding(node));
}

export function winText(winner: Color): string {
  return `${winner === Color.BLACK ? "先手" : "後手"}の勝ち`;
}

/** KIF's closing line, for the line of play that ends at `node`. */
export function statementOfWin(node: ImmutableNode, winner: Color): string {
  return `まで${movesUpTo(node)}手で${winText(winner)}`;
}

/** Of the main line. Undefined for a draw, or if the record does not say. */
export function winnerOf(record: ImmutableRecord): Color | undefined {
  const last = lastMainNode<ImmutableNode>(record);
  const position = isEnding(last) ? last.prev! : last;
  const stated = statedWinner(last);
  if (stated) return stated;
  if (legalLine(record).moves.length < position.ply) return position.nextColor;
  if (position.comment.split("\n").some((line) => line.startsWith(IMPOSSIBLE_MOVE)))
    return reverseColor(position.nextColor);
  return impliedWinner(last);
}
