// The evaluation graph: Black's chance to win after each move of the line in view.
import type { ImmutableNode } from "tsshogi";
import { useStore } from "../controls/use-store.ts";
import { positionNode } from "../model/nodes.ts";
import { goToPly } from "../model/record-actions.ts";
import { markOf, storedScore } from "../model/stored-analysis.ts";
import { text } from "../text/language.ts";

/** In pixels: a click this near to a marked dot means that move. */
const DOT_REACH = 18;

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

function Curve({ points }: { points: Point[] }) {
  const path = points.map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`).join("L");
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      <path class="level" d="M0 50H100" />
      <path class="area" d={`M${points[0]!.x} 50L${path}V50Z`} />
      <path class="curve" d={`M${path}`} />
    </svg>
  );
}

/** Drawn apart from the curve, whose stretching would distort dots and letters. */
function Labels({ points, lastPly }: { points: Point[]; lastPly: number }) {
  const step = 10 * Math.ceil(lastPly / 80);
  const ticks = Array.from({ length: Math.floor((lastPly * 0.97) / step) }, (_, index) => (index + 1) * step);
  return (
    <svg>
      <text x={6} y={15}>
        {text.sides.black}
      </text>
      <text x={6} y="100%" dy={-6}>
        {text.sides.white}
      </text>
      {ticks.map((ply) => (
        <text x={`${(100 * ply) / lastPly}%`} y="100%" dy={-6} text-anchor="middle">
          {ply}
        </text>
      ))}
      {points.map(
        ({ node, x, y }) => markOf(node) && <circle class={markOf(node)} cx={`${x}%`} cy={`${y}%`} r={4.5} />,
      )}
    </svg>
  );
}

/** `unreviewedFrom` is the move at which an unfinished review stopped. */
export function Plot({ unreviewedFrom }: { unreviewedFrom: number | undefined }) {
  const store = useStore();
  const { moves, current } = store.record;
  const lastPly = Math.max(1, positionNode(moves.at(-1)!).ply);
  const points = pointsOf(moves, lastPly);
  const ply = Math.min(current.ply, lastPly);
  const x = `${(100 * ply) / lastPly}%`;

  function seek({ clientX, clientY, currentTarget }: MouseEvent, reach = DOT_REACH): void {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    const distanceTo = ({ x, y }: Point): number =>
      Math.hypot(left + (x * width) / 100 - clientX, top + (y * height) / 100 - clientY);
    const [dot] = points
      .filter((point) => markOf(point.node) && distanceTo(point) < reach)
      .sort((a, b) => distanceTo(a) - distanceTo(b));
    goToPly(store, dot?.node.ply ?? Math.round(((clientX - left) / width) * lastPly));
  }

  return (
    <div
      class="plot"
      role="slider"
      tabIndex={0}
      aria-label={text.graph}
      aria-valuenow={ply}
      aria-valuemax={lastPly}
      onClick={seek}
      onPointerMove={(event) => event.buttons === 1 && seek(event, 0)}
    >
      {points.length === 0 ? (
        <p class="faint">{text.graphHint}</p>
      ) : (
        <>
          <Curve points={points} />
          <svg>
            {unreviewedFrom !== undefined && (
              <rect
                class="unreviewed"
                x={`${(100 * unreviewedFrom) / lastPly}%`}
                width={`${100 - (100 * unreviewedFrom) / lastPly}%`}
                height="100%"
              />
            )}
            <line class="cursor" x1={x} x2={x} y1={0} y2="100%" />
          </svg>
          <Labels points={points} lastPly={lastPly} />
        </>
      )}
    </div>
  );
}
