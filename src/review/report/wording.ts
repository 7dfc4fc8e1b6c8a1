// What the table and the page both say.
import { getBlackPlayerName, getWhitePlayerName, type ImmutableNode, metadataKeyToKakinoki, Move } from "tsshogi";
import { type Game, mainNodes, playLine } from "../../records/game.ts";
import { formatLine, type Notation } from "../../records/notation.ts";
import { MARK_NAMES } from "../judge.ts";
import type { GameAnalysis, GameScore, Mark, PlayerSummary, Side } from "../types.ts";

export const SIDES: readonly Side[] = ["black", "white"];
export const SIDE_NAMES = { black: "Black", white: "White" } as const;

/** A game with its analysis. */
export interface Report {
  /** Where it came from. */
  title: string;
  game: Game;
  analysis: GameAnalysis;
  notation: Notation;
}

export function playerName({ record }: Game, side: Side): string | undefined {
  return (side === "black" ? getBlackPlayerName : getWhitePlayerName)(record.metadata);
}

export function playerLabel(game: Game, side: Side): string {
  const name = playerName(game, side);
  return name ? `${name} (${SIDE_NAMES[side]})` : SIDE_NAMES[side];
}

/** Under their KIF names. */
export function headersOf({ record: { metadata } }: Game): [string, string][] {
  return [
    ...[...metadata.standardMetadataKeys].map((key) => [metadataKeyToKakinoki(key), metadata.getStandardMetadata(key)]),
    ...[...metadata.customMetadataKeys].map((key) => [key, metadata.getCustomMetadata(key)]),
  ] as [string, string][];
}

/** How the record says that the game ended, in its own words. */
export function endingOf({ record }: Game): string | undefined {
  const last = mainNodes<ImmutableNode>(record).at(-1)!;
  return last.ply > 0 && !(last.move instanceof Move) ? last.displayText : undefined;
}

export function scoreText(score: GameScore): string {
  if (score.type === "cp") return (score.value > 0 ? "+" : "") + score.value;
  return `${score.winner === "black" ? "+" : "-"}${score.plies > 0 ? `M${score.plies}` : "win"}`;
}

export function percent(fraction: number, digits = 0): string {
  return `${(fraction * 100).toFixed(digits)}%`;
}

export function markText(mark: Mark | null): string {
  return mark ? `${MARK_NAMES[mark].symbol} ${MARK_NAMES[mark].english}` : "";
}

export const SUMMARY_COLUMNS: [string, (summary: PlayerSummary) => string | number][] = [
  ["Moves", (summary) => summary.moves],
  ["Best move", (summary) => percent(summary.bestMoves / Math.max(1, summary.moves))],
  ["Average loss", (summary) => percent(summary.averageLoss, 1)],
  ["Inaccuracies", (summary) => summary.inaccuracies],
  ["Mistakes", (summary) => summary.mistakes],
  ["Blunders", (summary) => summary.blunders],
  ["Missed mates", (summary) => summary.missedMates],
];

/** Names moves from the positions of a game, which are counted from 0 at its start. */
export class Speller {
  readonly sfens: string[];

  constructor(private readonly report: Report) {
    this.sfens = mainNodes(playLine(report.game.line)).map((node) => node.sfen);
  }

  line(position: number, moves: string[], limit = Infinity): string {
    const { game, notation } = this.report;
    const names = formatLine(this.sfens[position]!, moves.slice(0, limit), notation, game.line.moves[position - 1]);
    return names.join(" ").replaceAll("\u3000", "");
  }

  /** The move of that number. */
  played(number: number): string {
    return this.line(number - 1, [this.report.game.line.moves[number - 1]!]);
  }
}
