// The report as one HTML page, with no scripts and nothing to fetch.
import { escapeMarkup } from "../../base/markup.ts";
import { MARK_NAMES, turningPoints } from "../judge.ts";
import type { Mark, MoveReview, ScoredLine } from "../types.ts";
import { mainNodes } from "../../records/game.ts";
import { type Arrow, drawDiagram } from "./diagram.ts";
import { drawGraph } from "./graph.ts";
import { PAGE_STYLE } from "./page-style.ts";
import {
  endingOf,
  headersOf,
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

const POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`;

const TURNING_POINTS = 6;
const LINE_MOVES = 8;

function heading({ title, game, analysis }: Report, players: string): string {
  const facts = [
    title,
    `${analysis.moves.length} move${analysis.moves.length === 1 ? "" : "s"}`,
    game.illegalMove && `then the illegal move ${game.illegalMove}`,
    endingOf(game),
  ];
  const headers = headersOf(game)
    .filter(([key]) => !/^[先後上下]手$/.test(key))
    .map(([key, value]) => `<div><dt>${escapeMarkup(key)}</dt><dd>${escapeMarkup(value)}</dd></div>`);
  return `<h1>${players}</h1><p class="faint">${escapeMarkup(facts.filter(Boolean).join(" · "))}</p><dl>${headers.join("")}</dl>`;
}

function graphSection({ analysis }: Report, speller: Speller, points: MoveReview[]): string {
  const legend = (Object.keys(MARK_NAMES) as Mark[]).map(
    (mark) => `<span class="${mark}">● ${MARK_NAMES[mark].english} (${MARK_NAMES[mark].japanese})</span>`,
  );
  const graph = drawGraph(analysis, speller, new Set(points.map(({ number }) => number)));
  return `<h2>Evaluation</h2><div class="card">${graph}<p class="legend">${legend.join("")}</p></div>`;
}

function summarySection({ game, analysis }: Report): string {
  const rows = SIDES.map((side) => {
    const cells = SUMMARY_COLUMNS.map(([, cell]) => `<td>${cell(analysis.summary[side])}`);
    return `<tr><td class="left">${escapeMarkup(playerLabel(game, side))}${cells.join("")}`;
  });
  const names = SUMMARY_COLUMNS.map(([name]) => `<th>${name}`).join("");
  return `<h2>Players</h2><div class="card"><table><tr><th>${names}${rows.join("")}</table></div>`;
}

function lineText(speller: Speller, position: number, moves: string[]): string {
  return speller.line(position, moves, LINE_MOVES).replace(/\S+/g, '<span class="move">$&</span>') || "declare a win";
}

function pointCard({ analysis }: Report, speller: Speller, review: MoveReview): string {
  const { number, side, move, mark, loss, score, bestScore, bestLine } = review;
  const arrows: Arrow[] = [{ move, kind: "played" }];
  if (bestLine[0]) arrows.push({ move: bestLine[0], kind: "best" });
  const reply = analysis.positions[number]!.lines[0]?.moves ?? [];
  return `<div class="card" id="point-${number}">
<h3><a href="#move-${number}">${number}. ${speller.played(number)}</a> <span class="${mark}">${markText(mark)}</span></h3>
<p class="faint">${SIDE_NAMES[side]} lost ${percent(loss, 1)} in win probability.</p>
${drawDiagram(speller.sfens[number - 1]!, arrows)}
<p><b class="played">Played ${scoreText(score)}</b> ${lineText(speller, number - 1, [move, ...reply])}</p>
<p><b class="best">Best ${scoreText(bestScore)}</b> ${lineText(speller, number - 1, bestLine)}</p></div>`;
}

function candidates(speller: Speller, position: number, lines: ScoredLine[]): string {
  return lines
    .map(
      ({ moves, score }) =>
        `<div><span class="faint">${scoreText(score)}</span> ${lineText(speller, position, moves)}</div>`,
    )
    .join("");
}

function commentBlock(comment: string): string {
  // Lines that start with # or * are the figures of an engine.
  const words = comment.replace(/^[#*].*\n?/gm, "").trim();
  return words && `<div class="comment">${escapeMarkup(words)}</div>`;
}

function movesSection({ game, analysis }: Report, speller: Speller): string {
  const nodes = mainNodes(game.record);
  const rows = analysis.moves.map(({ number, score, bestScore, loss, mark }) => {
    const lines = analysis.positions[number - 1]!.lines.map((line, rank) =>
      rank ? line : { ...line, score: bestScore },
    );
    return (
      `<tr id="move-${number}"><td class="faint">${number}<td class="left">${speller.played(number)}` +
      `<td>${scoreText(score)}<td>${percent(score.winProbability)}<td>${loss >= 0.0005 ? percent(loss, 1) : ""}` +
      `<td class="left ${mark ?? ""}">${markText(mark)}` +
      `<td class="wide">${candidates(speller, number - 1, lines)}${commentBlock(nodes[number]!.comment)}`
    );
  });
  return `<h2>Moves</h2><div class="card">${commentBlock(game.record.first.comment)}<table>
<tr><th>No.<th class="left">Move<th>Score<th>Black wins<th>Loss<th><th class="wide">Best line in its place
${rows.join("\n")}</table></div>`;
}

function finalSection({ analysis }: Report, speller: Speller): string {
  const { score, lines } = analysis.positions.at(-1)!;
  const first = lines[0]?.moves[0];
  const diagram = drawDiagram(speller.sfens.at(-1)!, first ? [{ move: first, kind: "best" }] : []);
  const verdict = candidates(speller, analysis.moves.length, lines) || `<p>${scoreText(score)}: the game is over.</p>`;
  return `<h2>Final position</h2><div class="points"><div class="card">${diagram}${verdict}</div></div>`;
}

export function formatPage(report: Report): string {
  const { game, analysis } = report;
  const speller = new Speller(report);
  const players = escapeMarkup(SIDES.map((side) => playerLabel(game, side)).join(" vs "));
  const points = turningPoints(analysis.moves, TURNING_POINTS);
  const cards = points.map((review) => pointCard(report, speller, review)).join("\n");
  const review = [
    graphSection(report, speller, points),
    summarySection(report),
    `<h2>Turning points</h2>${cards ? `<div class="points">${cards}</div>` : "<p>No move was marked.</p>"}`,
    movesSection(report, speller),
  ];
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
${POLICY}
<title>${players}</title><style>${PAGE_STYLE}</style></head><body>
${heading(report, players)}
${analysis.moves.length > 0 ? review.join("\n") : ""}
${finalSection(report, speller)}
<p class="faint">Analysed by Tsubame. Scores are hundredths of a pawn from Black's view; M7 is a mate in 7 plies.</p>
</body></html>
`;
}

/** Whether `formatPage` wrote this, in any release. */
export function isReviewPage(text: string): boolean {
  return text.includes(`${POLICY}\n<title>`);
}
