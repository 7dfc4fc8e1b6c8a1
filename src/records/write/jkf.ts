import { exportJKF, type ImmutableNode, type JKF, Move, specialMove, SpecialMoveType } from "tsshogi";
import { nameOfEnding } from "../ending-names.ts";
import { copyRecord, type Game } from "../game.ts";
import { isEnding } from "../winner.ts";
import { commentOf, splitLines } from "./text.ts";

/** Takes the endings and the comments from `first` and the nodes after it. */
function complete(entries: JKF["moves"], first: ImmutableNode): void {
  let node = first;
  for (const entry of entries) {
    const { move, nextColor, displayText } = node;
    if (!(move instanceof Move) && node.ply > 0) {
      const name = nameOfEnding(move, nextColor) ?? displayText;
      Object.assign(entry, { special: /^[-+A-Z_]+$/.test(name) ? name : "CHUDAN" });
    }
    if (commentOf(node)) entry.comments = splitLines(commentOf(node));
    let branch = node;
    for (const fork of entry.forks ?? []) complete(fork, (branch = branch.branch!));
    node = node.next!;
  }
}

/** One line. */
export function formatJkf({ record }: Pick<Game, "record">): string {
  const copy = copyRecord(record);
  // tsshogi leaves out an ending that it has no name for, with its comments and the variations beside it.
  copy.forEach((node) => isEnding(node) && Object.assign(node, { move: specialMove(SpecialMoveType.INTERRUPT) }));
  const jkf = exportJKF(copy);
  complete(jkf.moves, record.first);
  return `${JSON.stringify(jkf)}\n`;
}
