// The report for a terminal.
import { printable } from "../../base/text.ts";
import { turningPoints } from "../judge.ts";
import type { MoveReview, ScoredLine } from "../types.ts";
import { columns, paragraphs } from "./columns.ts";
import {
  endingOf,
  markText,
  percent,
  playerLabel,
  type Report,
  scoreText,
  SIDES,
  Speller,
  strategyText,
  summaryColumns,
} from "./wording.ts";

const LINE_MOVES = 5;
const TURNING_POINTS = 5;

function moveRows(report: Report, speller: Speller): string[][] {
  const { analysis, words } = report;
  const candidates = (position: number, lines: ScoredLine[]): string[] =>
    lines.map(
      ({ moves, score }) =>
        `${scoreText(score).padStart(6)} ${speller.line(position, moves, LINE_MOVES) || words.declareWin}`,
    );
  const withOthers = (cells: string[], [best = "", ...others]: string[]): string[][] => [
    [...cells, best],
    ...others.map((line) => [...cells.map(() => ""), line]),
  ];
  const rows = analysis.moves.flatMap(({ number, score, loss, bestScore }) => {
    const [best, ...others] = analysis.positions[number - 1]!.lines;
    const lossText = loss >= 0.0005 ? percent(loss, 1) : "";
    return withOthers(
      [
        String(number),
        speller.played(number),
        scoreText(score),
        percent(score.winProbability),
        lossText,
        markText(report, number),
      ],
      candidates(number - 1, best ? [{ ...best, score: bestScore }, ...others] : []),
    );
  });
  const { score, lines } = analysis.positions.at(-1)!;
  if (lines.length === 0 && rows.length > 0) return rows;
  const cells = ["", words.next, scoreText(score), percent(score.winProbability), "", ""];
  return rows.concat(withOthers(cells, candidates(analysis.moves.length, lines)));
}

function turningPointText(report: Report, review: MoveReview, speller: Speller): string {
  const { words } = report;
  const { number, side, score, bestScore, bestLine } = review;
  const verdict = [markText(report, number), scoreText(score), scoreText(bestScore)] as const;
  const better = speller.line(number - 1, bestLine, 1);
  return `  ${number}. ${words.turningPoint(speller.played(number), words.sides[side], ...verdict, better)}`;
}

export function formatTable(report: Report): string {
  const { title, game, analysis, words } = report;
  const speller = new Speller(report);
  const players = SIDES.map((side) => printable(playerLabel(report, side)));
  const ending = game.illegalMove ? words.illegalMove(game.illegalMove) : endingOf(game);
  const points = turningPoints(analysis.moves, TURNING_POINTS).map((each) => turningPointText(report, each, speller));
  const figures = summaryColumns(words);
  const summary = [
    ["", ...figures.map(([name]) => name)],
    ...SIDES.map((side, index) => [
      players[index]!,
      ...figures.map(([, cell]) => String(cell(analysis.summary[side]))),
    ]),
  ];
  const heading = [
    title,
    players.join(words.versus) + (ending ? words.endedBy(ending) : ""),
    strategyText(analysis.strategy, words),
  ];
  return paragraphs([
    heading.filter(Boolean).map(printable),
    columns([words.moveColumns, ...moveRows(report, speller)], "rlrrrll"),
    points.length > 0 ? [words.turningPoints, ...points] : [],
    analysis.moves.length > 0 ? columns(summary, `l${"r".repeat(figures.length)}`) : [],
  ]);
}
