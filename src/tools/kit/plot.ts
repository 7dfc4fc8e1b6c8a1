// Line plots as self-contained SVG, fit for a file or for a place inside a page.
import { escapeMarkup } from "../../base/markup.ts";
import { printable } from "../../base/text.ts";
import { type FileKind } from "../../node/output.ts";

export interface Point {
  x: number;
  y: number;
  /** An error bar. An infinite end reaches the edge of the plot. */
  low?: number;
  high?: number;
}

export interface Series {
  /** Shown in the legend, if there are several series. */
  name: string;
  /** Points that are not finite are left out. */
  points: readonly Point[];
}

export interface Plot {
  title: string;
  series: readonly Series[];
  xLabel?: string;
  yLabel?: string;
  /** Fitted to the data unless given. */
  yRange?: readonly [number, number];
}

export interface PlotSize {
  width: number;
  height: number;
}

/** Okabe and Ito's, which stay distinct with colour blindness. */
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const MARGIN = { left: 64, right: 20, top: 32, bottom: 42 };
const LEGEND_WIDTH = 150;
const MAX_MARKED_POINTS = 40;

interface Axis {
  ticks: number[];
  place(value: number): number;
}

/** Maps the finite `values` to the pixels from `start` to `end`, with ticks at round numbers. */
function axisFor(values: readonly number[], start: number, end: number): Axis {
  const finite = values.filter(Number.isFinite);
  let low = finite.reduce((a, b) => Math.min(a, b), finite[0] ?? 0);
  let high = finite.reduce((a, b) => Math.max(a, b), low);
  if (high - low <= Math.abs(high) * 1e-9) [low, high] = [low - (Math.abs(low) || 1), high + (Math.abs(high) || 1)];
  const wanted = (high - low) / Math.max(3, Math.abs(end - start) / 50);
  const power = 10 ** Math.floor(Math.log10(wanted));
  const rounded = power * [1, 2, 5, 10].find((factor) => factor * power >= wanted || factor === 10)!;
  const step = finite.every(Number.isInteger) ? Math.max(1, rounded) : rounded;
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return {
    ticks: Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(12))),
    place(value) {
      const share = Math.max(0, Math.min(1, (value - low) / (high - low)));
      return Math.round((start + share * (end - start)) * 10) / 10;
    },
  };
}

function formatTick(value: number): string {
  if (Math.abs(value) >= 1e6) return `${value / 1e6}M`;
  return Math.abs(value) >= 1e4 ? `${value / 1e3}k` : String(value);
}

function label(x: number, y: number, text: string, attributes = 'text-anchor="middle"'): string {
  // XML cannot hold control characters, even escaped.
  return `<text x="${x}" y="${y}" ${attributes}>${escapeMarkup(printable(text))}</text>`;
}

function drawSeries(points: readonly Point[], color: string, xAxis: Axis, yAxis: Axis): string[] {
  const path = new Set(points.map(({ x, y }) => `${xAxis.place(x)},${yAxis.place(y)}`));
  const shapes = [`<polyline points="${[...path].join(" ")}" fill="none" stroke="${color}" stroke-width="1.5"/>`];
  for (const { x, y, low = NaN, high = NaN } of points) {
    if (low <= high)
      shapes.push(`<path d="M${xAxis.place(x)} ${yAxis.place(low)}V${yAxis.place(high)}" stroke="${color}"/>`);
    if (points.length <= MAX_MARKED_POINTS)
      shapes.push(`<circle cx="${xAxis.place(x)}" cy="${yAxis.place(y)}" r="2.5" fill="${color}"/>`);
  }
  return shapes;
}

function drawPlot({ title, series, xLabel = "", yLabel = "", yRange }: Plot, { width, height }: PlotSize): string {
  const hasLegend = series.length > 1;
  const { left, top } = MARGIN;
  const right = width - MARGIN.right - (hasLegend ? LEGEND_WIDTH : 0);
  const bottom = height - MARGIN.bottom;
  const lines = series.map(({ points }) => points.filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y)));
  const xs = lines.flat().map(({ x }) => x);
  const ys = yRange ?? lines.flat().flatMap(({ y, low = y, high = y }) => [low, y, high]);
  const [xAxis, yAxis] = [axisFor(xs, left, right), axisFor(ys, bottom, top)];
  return [
    label((left + right) / 2, 20, title, 'text-anchor="middle" font-size="14" font-weight="bold"'),
    label((left + right) / 2, height - 8, xLabel),
    label(-(top + bottom) / 2, 14, yLabel, 'text-anchor="middle" transform="rotate(-90)"'),
    ...xAxis.ticks.map((tick) => label(xAxis.place(tick), bottom + 16, formatTick(tick))),
    ...yAxis.ticks.flatMap((tick) => [
      `<path d="M${left} ${yAxis.place(tick)}H${right}" stroke="#e4e4e4"/>`,
      label(left - 6, yAxis.place(tick) + 4, formatTick(tick), 'text-anchor="end"'),
    ]),
    `<path d="M${left} ${top}V${bottom}H${right}" fill="none" stroke="#666"/>`,
    ...series.flatMap(({ name }, index) => {
      const color = COLORS[index % COLORS.length]!;
      const legend = hasLegend ? [label(right + 12, top + 12 + 18 * index, name, `fill="${color}"`)] : [];
      return [...drawSeries(lines[index]!, color, xAxis, yAxis), ...legend];
    }),
  ].join("\n");
}

/** Several plots of one size in rows. */
export function plotGrid(plots: readonly Plot[], columns = 3, size: PlotSize = { width: 380, height: 230 }): string {
  const width = size.width * Math.min(columns, plots.length);
  const height = size.height * Math.ceil(plots.length / columns);
  const panels = plots.map((plot, index) => {
    const corner = `${(index % columns) * size.width} ${Math.floor(index / columns) * size.height}`;
    return `<g transform="translate(${corner})">\n${drawPlot(plot, size)}\n</g>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#222">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...panels,
    "</svg>\n",
  ].join("\n");
}

export function plotLines(plot: Plot, size: PlotSize = { width: 760, height: 400 }): string {
  return plotGrid([plot], 1, size);
}

export const PLOT_FILE: FileKind = {
  name: "one of Tsubame's plots",
  matches: (start) => /^<svg [^>]* font-size="12" fill="#222">/.test(start.toString()),
};
