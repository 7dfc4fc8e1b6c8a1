import { Color, type ImmutableNode, isKnownSpecialMove, Move } from "tsshogi";
import { formatLine } from "../../src/records/notation.ts";
import type { GameScore } from "../../src/review/types.ts";
import { followsFoul, moveOf } from "../model/nodes.ts";
import type { Settings } from "../model/settings.ts";
import { text } from "./language.ts";

/** Legal USI moves from the node's position. */
export function lineNames(node: ImmutableNode, moves: readonly string[], { notation }: Settings): string[] {
  return formatLine(node.sfen, moves, notation, moveOf(node)?.usi);
}

export function nodeName(node: ImmutableNode, settings: Settings): string {
  const { move } = node;
  if (!(move instanceof Move)) return isKnownSpecialMove(move) ? text.endings[move.type] : move.name;
  if (followsFoul(node)) return settings.notation === "japanese" ? node.displayText : move.usi;
  const [name] = lineNames(node.prev!, [move.usi], settings);
  return settings.notation === "japanese" ? name! : `${move.color === Color.BLACK ? "▲" : "△"}${name}`;
}

/** Plus is good for Black. */
export function scoreName(score: GameScore): string {
  if (score.type === "mate") return (score.winner === "black" ? "+" : "−") + text.mateScore(score.plies);
  return (score.value > 0 ? "+" : score.value < 0 ? "−" : "") + Math.abs(score.value);
}
