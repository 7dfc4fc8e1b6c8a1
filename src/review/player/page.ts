// The report on a player as HTML, for a file of its own or for the board.
import { escapeMarkup } from "../../base/markup.ts";
import { legalPart } from "../mates.ts";
import { type Arrow, drawDiagram } from "../report/diagram.ts";
import { formatDocument, unbrokenMoves } from "../report/document.ts";
import { percent, scoreText } from "../report/wording.ts";
import type { Words } from "../words/words.ts";
import type { GameMoment, PlayerReport } from "./types.ts";
import { momentPlace, momentVerdict, spellFrom, strayText, type Style, type Table, tablesOf } from "./sections.ts";

const [WIDTH, HEIGHT] = [960, 280];
const [LEFT, RIGHT, TOP, BOTTOM] = [60, 944, 12, 246];
const AXIS_LABELS = 4;

export interface PageStyle extends Style {
  /** Markup that leads to the moment's game. */
  sourceOf(moment: GameMoment): string;
}

function bar(share: number | null): string {
  if (share === null) return "";
  return `<svg class="bar" viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true"><rect width="100" height="10"/><rect width="${(share * 100).toFixed(1)}" height="10"/></svg>`;
}

function tableSection({ title, names, rows }: Table, before = ""): string {
  const body = rows.map(
    ({ label, cells, share }) =>
      `<tr><td class="left">${escapeMarkup(label)}${bar(share)}${cells.map((cell) => `<td>${cell}`).join("")}`,
  );
  const head = `<tr><th>${names.map((name) => `<th>${name}`).join("")}`;
  return `<section><h2>${title}</h2><div class="card">${before}<table class="figures">${head}${body.join("")}</table></div></section>`;
}

function drawTrend({ overTime }: PlayerReport, words: Words): string {
  const periods = overTime.filter(({ period }) => period);
  if (periods.length < 2) return "";
  const x = (index: number): string => (LEFT + ((index + 0.5) * (RIGHT - LEFT)) / periods.length).toFixed(1);
  const y = (share: number): string => (BOTTOM - share * (BOTTOM - TOP)).toFixed(1);
  const levels = [0, 0.25, 0.5, 0.75, 1].map(
    (level) =>
      `<path class="level" d="M${LEFT} ${y(level)}H${RIGHT}"/>` +
      `<text x="${LEFT - 8}" y="${y(level)}" dy="4" text-anchor="end">${percent(level)}</text>`,
  );
  const every = Math.ceil(periods.length / AXIS_LABELS);
  const labels = periods.map(({ period }, index) =>
    index % every === every >> 1
      ? `<text x="${x(index)}" y="${HEIGHT - 6}" text-anchor="middle">${escapeMarkup(period!)}</text>`
      : "",
  );
  const series = (name: "accuracy" | "winRate"): string => {
    const points = periods.flatMap((row, index) => (row[name] === null ? [] : [[x(index), y(row[name])]]));
    const dots = points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="4.5"/>`);
    return `<g class="${name}"><polyline points="${points.join(" ")}"/>${dots.join("")}</g>`;
  };
  return `<svg class="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${words.trendLabel}">
${levels.join("")}${labels.join("")}${series("winRate")}${series("accuracy")}</svg>
<p class="legend"><span class="accuracy">● ${words.accuracy}</span><span class="winRate">● ${words.winRate}</span></p>`;
}

function momentCard(moment: GameMoment, style: PageStyle): string {
  const { words } = style;
  const { number, sfen, move, mark, score, bestScore, bestLine } = moment;
  const arrows: Arrow[] = [{ move, kind: "played" }];
  for (const best of legalPart(sfen, bestLine.slice(0, 1))) arrows.push({ move: best, kind: "best" });
  const played = spellFrom(moment, [move], style);
  const better = unbrokenMoves(spellFrom(moment, bestLine, style)) || words.declareWin;
  return `<div class="card"><h3>${number}. ${played} <span class="${mark ?? ""}">${momentVerdict(moment, words)}</span></h3>
<p class="faint">${escapeMarkup(momentPlace(moment, words))} ${style.sourceOf(moment)}</p>${drawDiagram(sfen, arrows)}
<p><b class="played">${words.played} ${scoreText(score)}</b> ${played}</p>
<p><b class="best">${words.best} ${scoreText(bestScore)}</b> ${better}</p></div>`;
}

/** Without the page around it. It needs PAGE_STYLE. */
export function formatReportBody(report: PlayerReport, style: PageStyle): string {
  const { words } = style;
  const { periods, ...others } = tablesOf(report, words);
  const cards = (title: string, moments: GameMoment[]): string =>
    moments.length > 0
      ? `<h2>${title}</h2><div class="points">${moments.map((moment) => momentCard(moment, style)).join("\n")}</div>`
      : "";
  const strays = `<section><h2>${words.strays}</h2><p class="card">${strayText(report, words)}</p></section>`;
  return [
    `<h1>${escapeMarkup(words.reportOn(report.player))}</h1>`,
    `<p class="faint">${words.gameCount(report.overall.games)} · ${words.accuracyNote}</p>`,
    `<div class="tables">${Object.values<Table>(others)
      .map((table) => tableSection(table))
      .join("\n")}${strays}</div>`,
    tableSection(periods, drawTrend(report, words)),
    cards(words.habits, report.habits),
    cards(words.costliest, report.costliest),
  ].join("\n");
}

export function formatReportPage(report: PlayerReport, style: PageStyle): string {
  const { words } = style;
  return formatDocument(words.code, words.reportOn(report.player), [
    formatReportBody(report, style),
    `<p class="faint">${words.footer}</p>`,
  ]);
}
