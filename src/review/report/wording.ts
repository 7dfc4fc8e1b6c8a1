// What the table and the page both say.
import { getBlackPlayerName, getWhitePlayerName, type ImmutableNode, type ImmutableRecord, Move } from "tsshogi";
import { type Game, mainNodes } from "../../records/game.ts";
import { formatLine, type Notation } from "../../records/notation.ts";
import { termsOf } from "../judge.ts";
import { sfensOf } from "../strategy.ts";
import type { GameAnalysis, GameScore, PlayerSummary, Side, Strategy } from "../types.ts";
import { castleName, openingName, verdictText, type Words } from "../words/words.ts";

export { headersOf } from "../../records/game.ts";

export const SIDES: readonly Side[] = ["black", "white"];

/** A game with its analysis. */
export interface Report {
  /** Where it came from. */
  title: string;
  game: Game;
  analysis: GameAnalysis;
  notation: Notation;
  words: Words;
}

export function playerName({ record }: { record: ImmutableRecord }, side: Side): string | undefined {
  return (side === "black" ? getBlackPlayerName : getWhitePlayerName)(record.metadata);
}

export function playerLabel({ game, words }: Report, side: Side): string {
  const name = playerName(game, side);
  return name ? words.player(name, words.sides[side]) : words.sides[side];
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

/** Of the move of that number. */
export function markText({ analysis, words }: Report, number: number): string {
  const review = analysis.moves[number - 1]!;
  return verdictText(review.mark, termsOf(review, analysis.positions[number]!), words);
}

/** Empty for a game that shows no known opening or castle. */
export function strategyText({ opening, castles }: Strategy, words: Words): string {
  if ([opening, castles.black, castles.white].every((name) => name === "other")) return "";
  const [black, white] = SIDES.map((side) => castleName(castles[side], words));
  return `${words.opening}: ${openingName(opening, words)} · ${words.castle}: ▲${black} △${white}`;
}

export function summaryColumns(words: Words): [string, (summary: PlayerSummary) => string | number][] {
  return [
    [words.moves, (summary) => summary.moves],
    [words.bestMove, (summary) => percent(summary.bestMoves / Math.max(1, summary.moves))],
    [words.averageLoss, (summary) => percent(summary.averageLoss, 1)],
    [words.counts.inaccuracy, (summary) => summary.inaccuracies],
    [words.counts.mistake, (summary) => summary.mistakes],
    [words.counts.blunder, (summary) => summary.blunders],
    [words.counts["missed-mate"], (summary) => summary.missedMates],
    [words.counts["sudden-death"], (summary) => summary.suddenDeaths],
    [words.accuracy, ({ accuracy }) => (accuracy === null ? "-" : percent(accuracy))],
  ];
}

/** Names moves from the positions of a game, which are counted from 0 at its start. */
export class Speller {
  readonly sfens: string[];

  constructor(readonly report: Report) {
    this.sfens = sfensOf(report.game.line);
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
