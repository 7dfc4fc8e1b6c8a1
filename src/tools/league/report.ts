// The report page: one file, with no script and nothing to fetch.
import { escapeMarkup } from "../../base/markup.ts";
import { plotLines, type Point } from "../kit/plot.ts";
import { formatElo } from "../match/report.ts";
import { estimateElo } from "../match/statistics.ts";
import { bestOf, gamesOf, generationName, type PairedResults, type Results, type Verdict } from "./history.ts";
import { chainedRatings, finiteElo } from "./ratings.ts";
import type { SweepRow } from "./sweep.ts";

const STYLE = `body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 56em; margin: 2em auto; padding: 0 1em }
svg { max-width: 100%; height: auto }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.25em 0.8em; border-bottom: 1px solid #ddd; text-align: right; white-space: nowrap }`;

type Cell = string | number;

function table(heads: string[], rows: Cell[][]): string {
  const row = (tag: string, cells: Cell[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeMarkup(String(cell))}</${tag}>`).join("")}</tr>`;
  return ["<div><table>", row("th", heads), ...rows.map((cells) => row("td", cells)), "</table></div>"].join("\n");
}

function percent(share: number): string {
  return Number.isFinite(share) ? `${(100 * share).toFixed(1)}%` : "";
}

export function formatResults({ wins, draws, losses }: Results): string {
  return `+${wins} =${draws} -${losses}`;
}

function pointOf(x: number, results: PairedResults, base = 0): Point {
  const { elo, eloLow, eloHigh } = finiteElo(results);
  return { x, y: base + elo, low: base + eloLow, high: base + eloHigh };
}

function eloPlot(history: readonly Verdict[], ratings: number[]): string {
  const promoted = history.filter((verdict) => verdict.promoted);
  const chained = promoted.map(({ generation, parent, gauntlet }) =>
    pointOf(generation, gauntlet[0]!, ratings[parent]),
  );
  const direct = promoted.flatMap(({ generation, gauntlet }) =>
    gauntlet.filter(({ name }) => name === generationName(0)).map((results) => pointOf(generation, results)),
  );
  const origin = { x: 0, y: 0 };
  return plotLines({
    title: "Elo of the promoted generations",
    xLabel: "generation",
    yLabel: "Elo above generation 0",
    series: [
      { name: "gauntlets added up", points: [origin, ...chained] },
      { name: "against generation 0", points: [origin, ...direct] },
    ],
  });
}

function generationTable(history: readonly Verdict[], ratings: number[]): string {
  const rows = history.map(({ generation, parent, promoted, gauntlet: [results] }) => {
    const estimate = estimateElo(results!.pentanomial);
    const match = [formatResults(results!), formatElo(estimate), percent(estimate.los)];
    return [generation, parent, ...match, promoted ? "promoted" : "rejected", Math.round(ratings[generation]!)];
  });
  return table(["Generation", "Parent", "Games", "Elo [95%]", "LOS", "Verdict", "Elo above 0"], rows);
}

function opponentTable(history: readonly Verdict[]): string {
  const rows = history.toReversed().flatMap(({ generation, parent, played }) => {
    const total = played.reduce((sum, results) => sum + gamesOf(results), 0);
    return played.map((results) => {
      const games = gamesOf(results);
      const rates = [percent((results.wins + results.draws / 2) / games), percent(games / total)];
      return [generation, generationName(parent), results.name, formatResults(results), ...rates];
    });
  });
  return table(["For generation", "Learner", "Opponent", "Games", "Win rate", "Share of games"], rows);
}

function poolSection(history: readonly Verdict[]): string[] {
  const rows = history.toReversed().flatMap(({ generation, gauntlet }) =>
    gauntlet.slice(1).map((results) => {
      return [generation, results.name, formatResults(results), formatElo(estimateElo(results.pentanomial))];
    }),
  );
  if (rows.length === 0) return [];
  return [
    "<h2>Gauntlets against the rest of the pool</h2>",
    table(["Generation", "Opponent", "Games", "Elo [95%]"], rows),
  ];
}

function sweepSection(sweep: readonly SweepRow[]): string[] {
  if (sweep.length === 0) return [];
  const rows = sweep.map(({ threshold, games, declarations, otherWins, draws, losses, plies }) => {
    const score = percent((declarations + draws / 2) / games);
    return [threshold, declarations, otherWins, draws, losses, score, Math.round(plies) || ""];
  });
  return [
    "<h2>Thresholds of the entering-king style</h2>",
    table(["Threshold", "Declarations", "Other wins", "Draws", "Losses", "Score", "Plies to declare"], rows),
    "<p>In the score, a win that is no declaration counts as a loss.</p>",
  ];
}

export function reportPage(name: string, history: readonly Verdict[], sweep: readonly SweepRow[] = []): string {
  const ratings = chainedRatings(history);
  const title = escapeMarkup(`League: ${name}`);
  return [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${title}</title>\n<style>\n${STYLE}\n</style>\n<h1>${title}</h1>`,
    `<p>The best is ${generationName(bestOf(history))}.</p>`,
    eloPlot(history, ratings),
    "<p>Gauntlets added up lean high, because a lucky one is more likely to promote. Bars are 95% intervals of one match.</p>",
    "<h2>Generations</h2>",
    generationTable(history, ratings),
    "<h2>Opponents in play</h2>",
    opponentTable(history),
    ...poolSection(history),
    ...sweepSection(sweep),
    "</html>\n",
  ].join("\n");
}
