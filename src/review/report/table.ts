// The report for a terminal.
import { printable } from "../../base/text.ts";
import { turningPoints } from "../judge.ts";
import type { MoveReview, ScoredLine } from "../types.ts";
import {
  endingOf,
  markText,
  percent,
  playerLabel,
  type Report,
  scoreText,
  SIDE_NAMES,
  SIDES,
  Speller,
  SUMMARY_COLUMNS,
} from "./wording.ts";

const LINE_MOVES = 5;
const TURNING_POINTS = 5;

/** Japanese letters take two columns. */
function widthOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\ud7a3\uf900-\ufaff\uff01-\uff60]/g)?.length ?? 0);
}

/** `alignment` has an l or an r for each column. */
function columns(rows: string[][], alignment: string): string[] {
  const widths = [...alignment].map((_, index) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[index] ?? "")), 0),
  );
  const pad = (cell: string, index: number): string => {
    const gap = " ".repeat(widths[index]! - widthOf(cell));
    return alignment[index] === "r" ? gap + cell : cell + gap;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

function moveRows({ analysis }: Report, speller: Speller): string[][] {
  const candidates = (position: number, lines: ScoredLine[]): string[] =>
    lines.map(
      ({ moves, score }) =>
        `${scoreText(score).padStart(6)} ${speller.line(position, moves, LINE_MOVES) || "declare a win"}`,
    );
  const withOthers = (cells: string[], [best = "", ...others]: string[]): string[][] => [
    [...cells, best],
    ...others.map((line) => [...cells.map(() => ""), line]),
  ];
  const rows = analysis.moves.flatMap(({ number, score, loss, mark, bestScore }) => {
    const [best, ...others] = analysis.positions[number - 1]!.lines;
    const lossText = loss >= 0.0005 ? percent(loss, 1) : "";
    return withOthers(
      [
        String(number),
        speller.played(number),
        scoreText(score),
        percent(score.winProbability),
        lossText,
        markText(mark),
      ],
      candidates(number - 1, best ? [{ ...best, score: bestScore }, ...others] : []),
    );
  });
  const { score, lines } = analysis.positions.at(-1)!;
  if (lines.length === 0 && rows.length > 0) return rows;
  const cells = ["", "next", scoreText(score), percent(score.winProbability), "", ""];
  return rows.concat(withOthers(cells, candidates(analysis.moves.length, lines)));
}

function turningPointText(review: MoveReview, speller: Speller): string {
  const { number, side, mark, score, bestScore, bestLine } = review;
  const better = speller.line(number - 1, bestLine, 1) || "to declare a win";
  const change = `${scoreText(score)} instead of ${scoreText(bestScore)}`;
  return `  ${number}. ${speller.played(number)} by ${SIDE_NAMES[side]}: ${markText(mark)}, ${change}. Better was ${better}.`;
}

export function formatTable(report: Report): string {
  const { title, game, analysis } = report;
  const speller = new Speller(report);
  const players = SIDES.map((side) => printable(playerLabel(game, side)));
  const ending = game.illegalMove ? `the illegal move ${game.illegalMove}` : endingOf(game);
  const points = turningPoints(analysis.moves, TURNING_POINTS).map((review) => turningPointText(review, speller));
  const summary = [
    ["", ...SUMMARY_COLUMNS.map(([name]) => name)],
    ...SIDES.map((side, index) => [
      players[index]!,
      ...SUMMARY_COLUMNS.map(([, cell]) => String(cell(analysis.summary[side]))),
    ]),
  ];
  const heading = ["No.", "Move", "Score", "Black wins", "Loss", "", "Best line in its place"];
  const sections = [
    [printable(title), printable(players.join(" vs ") + (ending ? `; ended by ${ending}` : ""))],
    columns([heading, ...moveRows(report, speller)], "rlrrrll"),
    points.length > 0 ? ["Turning points", ...points] : [],
    analysis.moves.length > 0 ? columns(summary, "lrrrrrrr") : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}
