import { type Move, Piece, Square } from "tsshogi";
import { svg } from "../dom.ts";
import { drawPiece, type PieceLook } from "./piece.ts";
import { cellOf } from "./place.ts";

/** The layer's units: 100 to a square. */
export const ARROW_VIEW_BOX = "0 0 900 900";

function centreOf(square: Square, flipped: boolean): [number, number] {
  const { column, row } = cellOf(square, flipped);
  return [column * 100 + 50, row * 100 + 50];
}

function arrow([x, y]: [number, number], [toX, toY]: [number, number], width: number): SVGElement {
  const tip = Math.hypot(toX - x, toY - y) - 8;
  const neck = tip - width * 3.6;
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const d = `M26 ${-width}H${neck}V${-width * 2.4}L${tip} 0 ${neck} ${width * 2.4}V${width}H26Z`;
  return svg("path", { class: "shaft", d, transform: `translate(${x} ${y}) rotate(${angle})` });
}

/** A drop has no square to start from, so it shows as its piece in a ring. */
function drop(move: Move, [x, y]: [number, number], look: PieceLook): SVGElement[] {
  const piece = drawPiece(new Piece(move.color, move.pieceType), look);
  const frame = svg("svg", { x: x - 33, y: y - 35, width: 66, height: 66 }, piece);
  return [svg("circle", { cx: x, cy: y, r: 44 }), frame];
}

/** `moves` are best first, and the best is drawn boldest and on top. */
export function drawArrows(moves: readonly Move[], look: PieceLook): SVGElement[] {
  return moves
    .map((move, rank) => {
      const to = centreOf(move.to, look.flipped);
      const shapes =
        move.from instanceof Square
          ? [arrow(centreOf(move.from, look.flipped), to, rank === 0 ? 10 : 7)]
          : drop(move, to, look);
      return svg("g", { class: rank === 0 ? "arrow best" : "arrow", "data-move": move.usi }, ...shapes);
    })
    .reverse();
}
