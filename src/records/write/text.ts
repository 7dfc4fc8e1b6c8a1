// A record's own text must not be able to start a line, where it would be read as a header or a move.
import { type ImmutableNode, Move } from "tsshogi";
import { nameOfEnding } from "../ending-names.ts";
import type { Remark } from "../game.ts";
import { impliedWinner, statedWinner, statementOfWin } from "../winner.ts";

/** Control characters go too, since they would make the file look like binary data. Tabs stay. */
export function splitLines(text: string): string[] {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split(/\r\n|[\r\n\x85\u2028\u2029]/);
  return lines.map((line) => line.replace(/[^\P{Cc}\t]/gu, " "));
}

export function oneLine(text: string): string {
  return splitLines(text).join(" ");
}

/** Leaves out those that name the encoding of the file that was read. */
export function lastingRemarks(remarks: readonly Remark[]): Remark[] {
  return remarks.filter(({ text }) => !/^(KI[F2] version=\S+ |CSA )?encoding=/.test(text));
}

/** For CSA and JKF, where an ending that has no name would take its winner with it. */
export function commentOf(node: ImmutableNode): string {
  const winner = impliedWinner(node);
  if (!winner || node.move instanceof Move || nameOfEnding(node.move, node.nextColor) || statedWinner(node))
    return node.comment;
  return [...splitLines(node.comment), statementOfWin(node, winner)].join("\n");
}
