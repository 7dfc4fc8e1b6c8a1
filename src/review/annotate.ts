// Writes an analysis into a record's comments, in the lines that ShogiHome draws its graph from.
import { copyRecord, mainNodes } from "../records/game.ts";
import { formatLine } from "../records/notation.ts";
import type { ImmutableRecord, Record } from "tsshogi";
import { MARK_NAMES } from "./judge.ts";
import type { GameAnalysis, GameScore, MoveReview, PositionAnalysis } from "./types.ts";

const SIGNATURE = "#エンジン=Tsubame";
const EARLIER_ANALYSIS = new RegExp(
  `^#(評価値|詰み)=.*\\n(#(読み筋|深さ|ノード数|候補\\d+|判定|最善)=.*\\n)*${SIGNATURE}$\\n?`,
  "gm",
);

function scoreText(score: GameScore): string {
  if (score.type === "cp") return String(score.value);
  // ShogiHome gives the distance a sign, so a distance of 0 would lose the winner.
  return (score.winner === "black" ? "先手勝ち" : "後手勝ち") + (score.plies > 0 ? `:${score.plies}手` : "");
}

function positionLines({ score, lines, nodes }: PositionAnalysis, sfen: string, previous?: string): string[] {
  const spell = (moves: string[]): string => formatLine(sfen, moves, "japanese", previous).join("");
  const [best, ...others] = lines;
  return [
    `#${score.type === "cp" ? "評価値" : "詰み"}=${scoreText(score)}`,
    // ShogiHome reads this line without the move before it, so it cannot begin with 同.
    ...(best?.moves.length ? [`#読み筋=${formatLine(sfen, best.moves, "japanese").join("")}`] : []),
    ...(best ? [`#深さ=${best.depth}`, `#ノード数=${nodes}`] : []),
    ...others.map((line, index) => `#候補${index + 2}=${scoreText(line.score)} ${spell(line.moves)}`),
  ];
}

function verdictLines({ mark, loss, bestLine, bestScore }: MoveReview, sfen: string, previous?: string): string[] {
  if (!mark) return [];
  return [
    `#判定=${MARK_NAMES[mark].japanese} (勝率 -${(loss * 100).toFixed(1)}%)`,
    `#最善=${scoreText(bestScore)} ${formatLine(sfen, bestLine, "japanese", previous).join("")}`,
  ];
}

/**
 * A copy of `record` with the analysis of its main line after the comments that were there. It replaces an earlier
 * analysis by Tsubame. The analysis may be unfinished.
 */
export function annotate(record: ImmutableRecord, analysis: Pick<GameAnalysis, "positions" | "moves">): Record {
  const copy = copyRecord(record);
  const nodes = mainNodes(copy);
  analysis.positions.forEach((position, index) => {
    const node = nodes[index]!;
    const review = analysis.moves[index - 1];
    const lines = [
      ...positionLines(position, node.sfen, review?.move),
      ...(review ? verdictLines(review, nodes[index - 1]!.sfen, analysis.moves[index - 2]?.move) : []),
      SIGNATURE,
    ];
    const kept = node.comment.replace(EARLIER_ANALYSIS, "");
    node.comment = `${kept}${kept === "" || kept.endsWith("\n") ? "" : "\n"}${lines.join("\n")}\n`;
  });
  return copy;
}

/** Whether the text of a record holds an analysis by Tsubame. */
export function isAnnotated(text: string): boolean {
  return text.includes(SIGNATURE);
}
