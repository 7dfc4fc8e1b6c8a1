// The evaluation graph, as SVG.
import { escapeMarkup } from "../../base/markup.ts";
import type { MoveReview } from "../types.ts";
import { markText, percent, type Report, scoreText, type Speller } from "./wording.ts";

const [WIDTH, HEIGHT] = [960, 280];
const [LEFT, RIGHT, TOP, BOTTOM] = [48, 944, 12, 252];

/** Black's win probability by move. Each move links to its row, or to its diagram if it is in `pictured`. */
export function drawGraph(report: Report, speller: Speller, pictured: Set<number>): string {
  const { positions, moves } = report.analysis;
  const { words } = report;
  const step = (RIGHT - LEFT) / Math.max(1, moves.length);
  const x = (position: number): string => (LEFT + position * step).toFixed(1);
  const y = (probability: number): string => (BOTTOM - probability * (BOTTOM - TOP)).toFixed(1);
  const curve = positions.map(({ score }, index) => `${x(index)},${y(score.winProbability)}`).join(" ");
  const levels = [0, 0.25, 0.5, 0.75, 1].map(
    (level) =>
      `<path class="${level === 0.5 ? "even" : "level"}" d="M${LEFT} ${y(level)}H${RIGHT}"/>` +
      `<text x="${LEFT - 8}" y="${y(level)}" dy="4" text-anchor="end">${percent(level)}</text>`,
  );
  const interval = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((size) => moves.length / size <= 14) ?? 1000;
  const ticks = positions.map((_, index) =>
    index % interval === 0 ? `<text x="${x(index)}" y="${HEIGHT - 8}" text-anchor="middle">${index}</text>` : "",
  );
  const link = (number: number, shape: string): string => {
    const { score } = moves[number - 1]!;
    const tip = escapeMarkup(`${number}. ${speller.played(number)} ${scoreText(score)} ${markText(report, number)}`);
    return `<a href="#${pictured.has(number) ? "point" : "move"}-${number}" tabindex="-1"><title>${tip}</title>${shape}</a>`;
  };
  const strips = moves.map(({ number }) => {
    const left = LEFT + (number - 0.5) * step;
    const width = Math.min(step, RIGHT - left).toFixed(1);
    return link(number, `<rect x="${left.toFixed(1)}" y="${TOP}" width="${width}" height="${BOTTOM - TOP}"/>`);
  });
  const marked = moves.filter(({ mark }) => mark);
  const dot = ({ number, score }: MoveReview, kind: string | null, radius: number): string =>
    link(number, `<circle class="${kind}" cx="${x(number)}" cy="${y(score.winProbability)}" r="${radius}"/>`);
  // A click near a dot means that dot, so its surroundings lie over the strips of its neighbours.
  const links = [
    ...strips,
    ...marked.map((review) => dot(review, "reach", 13)),
    ...marked.map((review) => dot(review, review.mark, 5.5)),
  ];
  return `<svg class="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${words.graphLabel}">
${levels.join("")}${ticks.join("")}
<text x="${LEFT + 8}" y="${TOP + 20}">▲ ${words.isWinning(words.sides.black)}</text><text x="${LEFT + 8}" y="${BOTTOM - 10}">△ ${words.isWinning(words.sides.white)}</text>
<polygon points="${LEFT},${y(0.5)} ${curve} ${x(moves.length)},${y(0.5)}"/><polyline points="${curve}"/>
${links.join("")}</svg>`;
}
