// A board diagram with arrows, as SVG.
import { isDrop, originOf, parseMove, targetOf } from "../../shogi/move.ts";
import { BLACK, type Color, COLORS, colorOf, HAND_TYPES, KING, type Square, typeOf } from "../../shogi/pieces.ts";
import type { Setup } from "../../shogi/setup.ts";
import { parseSfen } from "../../shogi/sfen.ts";

/** By piece type. */
const PIECES = " 歩香桂銀角飛金玉と杏圭全馬龍";
const CELL = 36;
const SIZE = 9 * CELL;
const [LEFT, TOP] = [4, 52];
const HAND_STEP = 42;

type Point = [number, number];

export interface Arrow {
  move: string;
  kind: "played" | "best";
}

function centreOf(square: Square): Point {
  return [LEFT + (8.5 - Math.floor(square / 9)) * CELL, TOP + ((square % 9) + 0.5) * CELL];
}

function heldTypes({ hands }: Setup, color: Color): number[] {
  return HAND_TYPES.filter((type) => hands[color][type]! > 0);
}

function handPoint(color: Color, slot: number): Point {
  return [LEFT + 44 + slot * HAND_STEP, color === BLACK ? TOP + SIZE + 20 : 16];
}

function drawHand(setup: Setup, color: Color): string {
  const [, baseline] = handPoint(color, 0);
  const pieces = heldTypes(setup, color).map((type, slot) => {
    const [x, y] = handPoint(color, slot);
    const count = setup.hands[color][type]!;
    const label = count > 1 ? `<text class="count" x="${x + 11}" y="${y + 5}">${count}</text>` : "";
    return `<text class="held" x="${x}" y="${y}">${PIECES[type]}</text>${label}`;
  });
  return `<text class="held" x="${LEFT + 12}" y="${baseline}">${color === BLACK ? "▲" : "△"}</text>${pieces.join("")}`;
}

function drawPiece(piece: number, square: Square): string {
  if (!piece) return "";
  const turn = colorOf(piece) === BLACK ? "" : " rotate(180)";
  const kind = typeOf(piece) > KING ? "piece promoted" : "piece";
  return `<text class="${kind}" transform="translate(${centreOf(square).join(" ")})${turn}">${PIECES[typeOf(piece)]}</text>`;
}

function drawArrow(setup: Setup, { move: text, kind }: Arrow): string {
  const move = parseMove(text)!;
  const [x1, y1] = isDrop(move)
    ? handPoint(setup.side, heldTypes(setup, setup.side).indexOf(originOf(move)))
    : centreOf(originOf(move));
  const [x2, y2] = centreOf(targetOf(move));
  const tip = Math.round(Math.hypot(x2 - x1, y2 - y1)) - 5;
  const angle = ((Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI).toFixed(1);
  return (
    `<rect class="target ${kind}" x="${x2 - CELL / 2}" y="${y2 - CELL / 2}" width="${CELL}" height="${CELL}"/>` +
    `<path class="arrow ${kind}" transform="translate(${x1} ${y1}) rotate(${angle})" d="M11 -2.5H${tip - 12}V-8L${tip} 0L${tip - 12} 8V2.5H11Z"/>`
  );
}

export function drawDiagram(sfen: string, arrows: Arrow[]): string {
  const setup = parseSfen(sfen);
  const lines = Array.from({ length: 9 }, (_, index) => index);
  const grid = lines.map((index) => `M${LEFT + index * CELL} ${TOP}v${SIZE}M${LEFT} ${TOP + index * CELL}h${SIZE}`);
  const labels = lines.map(
    (index) =>
      `<text class="label" x="${LEFT + (index + 0.5) * CELL}" y="${TOP - 9}">${9 - index}</text>` +
      `<text class="label" x="${LEFT + SIZE + 11}" y="${TOP + (index + 0.5) * CELL}">${"一二三四五六七八九"[index]}</text>`,
  );
  return `<svg class="diagram" viewBox="0 0 ${LEFT + SIZE + 22} ${TOP + SIZE + 38}" role="img" aria-label="${sfen}" lang="ja">
<rect class="board" x="${LEFT}" y="${TOP}" width="${SIZE}" height="${SIZE}"/><path class="grid" d="${grid.join("")}"/>
${labels.join("")}${arrows.map((arrow) => drawArrow(setup, arrow)).join("")}
${Array.from(setup.squares, drawPiece).join("")}${COLORS.map((color) => drawHand(setup, color)).join("")}</svg>`;
}
