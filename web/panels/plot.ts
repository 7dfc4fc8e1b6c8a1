// The evaluation graph: Black's chance to win after each move of the line in view.
import type { ImmutableNode } from "tsshogi";
import { type Child, fill, html, setAttributes, svg, type View, whenChanged } from "../dom.ts";
import { markOf, storedScore } from "../model/evaluation.ts";
import { positionNode } from "../model/nodes.ts";
import { goToPly } from "../model/record-actions.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";

/** In percent of the plot. */
interface Point {
  node: ImmutableNode;
  x: number;
  y: number;
}

function pointsOf(nodes: ImmutableNode[], lastPly: number): Point[] {
  return nodes.flatMap((node) => {
    const score = storedScore(node);
    return score ? [{ node, x: (100 * node.ply) / lastPly, y: 96 - 92 * score.winProbability }] : [];
  });
}

function drawCurve(points: Point[]): SVGElement {
  const path = points.map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`).join("L");
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "level", d: "M0 50H100" }),
    svg("path", { class: "area", d: `M${points[0]!.x} 50L${path}V50Z` }),
    svg("path", { class: "curve", d: `M${path}` }),
  );
}

/** Drawn apart from the curve, whose stretching would distort dots and letters. */
function drawLabels(points: Point[], lastPly: number): SVGElement {
  const step = 10 * Math.ceil(lastPly / 80);
  const ticks = Array.from({ length: Math.floor((lastPly * 0.97) / step) }, (_, index) => (index + 1) * step);
  const dotOf = ({ node, x, y }: Point): Child => {
    const mark = markOf(node);
    return mark && svg("circle", { class: mark, cx: `${x}%`, cy: `${y}%`, r: 4.5 });
  };
  return svg(
    "svg",
    {},
    svg("text", { x: 6, y: 15 }, text.sides.black),
    svg("text", { x: 6, y: "100%", dy: -6 }, text.sides.white),
    ...ticks.map((ply) =>
      svg("text", { x: `${(100 * ply) / lastPly}%`, y: "100%", dy: -6, "text-anchor": "middle" }, String(ply)),
    ),
    ...points.map(dotOf),
  );
}

export function createPlot(store: Store): View {
  const element = html("div", { class: "plot", role: "slider", tabindex: 0, "aria-label": text.graph });
  const cursor = svg("line", { class: "cursor", y1: 0, y2: "100%" });
  const lastPly = (): number => Math.max(1, positionNode(store.record.moves.at(-1)!).ply);

  function seek({ clientX }: MouseEvent): void {
    const { left, width } = element.getBoundingClientRect();
    goToPly(store, Math.round(((clientX - left) / width) * lastPly()));
  }
  element.addEventListener("click", seek);
  element.addEventListener("pointermove", (event) => event.buttons === 1 && seek(event));

  function draw(): void {
    const points = pointsOf(store.record.moves, lastPly());
    if (points.length === 0) fill(element, [html("p", { class: "faint" }, text.graphHint)]);
    else fill(element, [drawCurve(points), svg("svg", {}, cursor), drawLabels(points, lastPly())]);
  }
  const renderCurve = whenChanged(() => [store.revision, store.record.moves.at(-1)], draw);

  function render(): void {
    renderCurve();
    const ply = Math.min(store.record.current.ply, lastPly());
    const x = `${(100 * ply) / lastPly()}%`;
    setAttributes(cursor, { x1: x, x2: x });
    setAttributes(element, { "aria-valuenow": ply, "aria-valuemax": lastPly() });
  }
  return { element, render };
}
