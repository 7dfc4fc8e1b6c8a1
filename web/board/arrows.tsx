import { Move, Piece, Square } from "tsshogi";
import { useStore } from "../controls/use-store.ts";
import { betterMove, suggestedMoves } from "../model/evaluation.ts";
import { cellOf } from "../model/place.ts";
import { PieceImage, type PieceLook } from "./piece.tsx";

/** In the layer's units: 100 to a square. */
function centreOf(square: Square, flipped: boolean): [number, number] {
  const { column, row } = cellOf(square, flipped);
  return [column * 100 + 50, row * 100 + 50];
}

function Shaft({
  from: [x, y],
  to: [toX, toY],
  width,
}: {
  from: [number, number];
  to: [number, number];
  width: number;
}) {
  const tip = Math.hypot(toX - x, toY - y) - 8;
  const neck = tip - width * 3.6;
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const d = `M26 ${-width}H${neck}V${-width * 2.4}L${tip} 0 ${neck} ${width * 2.4}V${width}H26Z`;
  return <path class="shaft" d={d} transform={`translate(${x} ${y}) rotate(${angle})`} />;
}

/** A drop has no square to start from, so it shows as its piece in a ring. */
function Drop({ move, to: [x, y], look }: { move: Move; to: [number, number]; look: PieceLook }) {
  return (
    <>
      <circle cx={x} cy={y} r={44} />
      <svg x={x - 33} y={y - 35} width={66} height={66}>
        <PieceImage piece={new Piece(move.color, move.pieceType)} look={look} />
      </svg>
    </>
  );
}

function Arrow({ move, kind, look }: { move: Move; kind: "best" | "other" | "better"; look: PieceLook }) {
  const to = centreOf(move.to, look.flipped);
  return (
    <g class={`arrow ${kind}`} data-move={move.usi}>
      {move.from instanceof Square ? (
        <Shaft from={centreOf(move.from, look.flipped)} to={to} width={kind === "other" ? 7 : 10} />
      ) : (
        <Drop move={move} to={to} look={look} />
      )}
    </g>
  );
}

/** The best move is drawn boldest and on top. */
export function Arrows() {
  const store = useStore();
  const look = store.settings.value;
  const better = look.arrows && betterMove(store);
  const arrows = (look.arrows ? suggestedMoves(store) : []).map((move, rank) => (
    <Arrow move={move} kind={rank === 0 ? "best" : "other"} look={look} />
  ));
  return (
    <svg class="arrows" viewBox="0 0 900 900" aria-hidden>
      {arrows.reverse()}
      {better && <Arrow move={better} kind="better" look={look} />}
    </svg>
  );
}
