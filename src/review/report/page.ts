// The report as one HTML page, with no scripts and nothing to fetch.
import { escapeMarkup } from "../../base/markup.ts";
import { MARK_NAMES, turningPoints } from "../judge.ts";
import type { Mark, MoveReview, ScoredLine } from "../types.ts";
import { mainNodes } from "../../records/game.ts";
import { type Arrow, drawDiagram } from "./diagram.ts";
import { drawGraph } from "./graph.ts";
import { formatDocument, unbrokenMoves } from "./document.ts";
import {
  endingOf,
  headersOf,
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

const TURNING_POINTS = 6;
const LINE_MOVES = 8;

function heading(report: Report, players: string): string {
  const { title, game, analysis, words } = report;
  const facts = [
    title,
    words.moveCount(analysis.moves.length),
    game.illegalMove && words.illegalMove(game.illegalMove),
    endingOf(game),
    strategyText(analysis.strategy, words),
  ];
  const headers = headersOf(game)
    .filter(([key]) => !/^[先後上下]手$/.test(key))
    .map(([key, value]) => `<div><dt>${escapeMarkup(key)}</dt><dd>${escapeMarkup(value)}</dd></div>`);
  return `<h1>${players}</h1><p class="faint">${escapeMarkup(facts.filter(Boolean).join(" · "))}</p><dl>${headers.join("")}</dl>`;
}

function graphSection(report: Report, speller: Speller, points: MoveReview[]): string {
  const { words } = report;
  const legend = (Object.keys(MARK_NAMES) as Mark[]).map(
    (mark) => `<span class="${mark}">● ${MARK_NAMES[mark][words.key]}</span>`,
  );
  const graph = drawGraph(report, speller, new Set(points.map(({ number }) => number)));
  return `<h2>${words.evaluation}</h2><div class="card">${graph}<p class="legend">${legend.join("")}</p></div>`;
}

function summarySection(report: Report): string {
  const { analysis, words } = report;
  const rows = SIDES.map((side) => {
    const cells = summaryColumns(words).map(([, cell]) => `<td>${cell(analysis.summary[side])}`);
    return `<tr><td class="left">${escapeMarkup(playerLabel(report, side))}${cells.join("")}`;
  });
  const names = summaryColumns(words)
    .map(([name]) => `<th>${name}`)
    .join("");
  return `<h2>${words.players}</h2><div class="card"><table><tr><th>${names}${rows.join("")}</table></div>`;
}

function lineText(speller: Speller, position: number, moves: string[]): string {
  return unbrokenMoves(speller.line(position, moves, LINE_MOVES)) || speller.report.words.declareWin;
}

function pointCard(report: Report, speller: Speller, review: MoveReview): string {
  const { analysis, words } = report;
  const { number, side, move, mark, loss, score, bestScore, bestLine } = review;
  const arrows: Arrow[] = [{ move, kind: "played" }];
  if (bestLine[0]) arrows.push({ move: bestLine[0], kind: "best" });
  const reply = analysis.positions[number]!.lines[0]?.moves ?? [];
  return `<div class="card" id="point-${number}">
<h3><a href="#move-${number}">${number}. ${speller.played(number)}</a> <span class="${mark}">${markText(report, number)}</span></h3>
<p class="faint">${words.lost(words.sides[side], percent(loss, 1))}</p>
${drawDiagram(speller.sfens[number - 1]!, arrows)}
<p><b class="played">${words.played} ${scoreText(score)}</b> ${lineText(speller, number - 1, [move, ...reply])}</p>
<p><b class="best">${words.best} ${scoreText(bestScore)}</b> ${lineText(speller, number - 1, bestLine)}</p></div>`;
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
  const prose = comment.replace(/^[#*].*\n?/gm, "").trim();
  return prose && `<div class="comment">${escapeMarkup(prose)}</div>`;
}

function movesSection(report: Report, speller: Speller): string {
  const { game, analysis, words } = report;
  const kinds = ["", "left", "", "", "", "", "wide"];
  const names = words.moveColumns.map((name, index) => `<th class="${kinds[index]}">${name}`);
  const nodes = mainNodes(game.record);
  const rows = analysis.moves.map(({ number, score, bestScore, loss, mark }) => {
    const lines = analysis.positions[number - 1]!.lines.map((line, rank) =>
      rank ? line : { ...line, score: bestScore },
    );
    return (
      `<tr id="move-${number}"><td class="faint">${number}<td class="left">${speller.played(number)}` +
      `<td>${scoreText(score)}<td>${percent(score.winProbability)}<td>${loss >= 0.0005 ? percent(loss, 1) : ""}` +
      `<td class="left ${mark ?? ""}">${markText(report, number)}` +
      `<td class="wide">${candidates(speller, number - 1, lines)}${commentBlock(nodes[number]!.comment)}`
    );
  });
  return `<h2>${words.moves}</h2><div class="card">${commentBlock(game.record.first.comment)}<table>
<tr>${names.join("")}
${rows.join("\n")}</table></div>`;
}

function finalSection({ analysis, words }: Report, speller: Speller): string {
  const { score, lines } = analysis.positions.at(-1)!;
  const first = lines[0]?.moves[0];
  const diagram = drawDiagram(speller.sfens.at(-1)!, first ? [{ move: first, kind: "best" }] : []);
  const verdict = candidates(speller, analysis.moves.length, lines) || `<p>${words.gameOver(scoreText(score))}</p>`;
  return `<h2>${words.finalPosition}</h2><div class="points"><div class="card">${diagram}${verdict}</div></div>`;
}

export function formatPage(report: Report): string {
  const { analysis, words } = report;
  const speller = new Speller(report);
  const players = SIDES.map((side) => playerLabel(report, side)).join(words.versus);
  const points = turningPoints(analysis.moves, TURNING_POINTS);
  const cards = points.map((review) => pointCard(report, speller, review)).join("\n");
  const review = [
    graphSection(report, speller, points),
    summarySection(report),
    `<h2>${words.turningPoints}</h2>${cards ? `<div class="points">${cards}</div>` : `<p>${words.noMarks}</p>`}`,
    movesSection(report, speller),
  ];
  return formatDocument(words.code, players, [
    heading(report, escapeMarkup(players)),
    ...(analysis.moves.length > 0 ? review : []),
    finalSection(report, speller),
    `<p class="faint">${words.footer}</p>`,
  ]);
}
