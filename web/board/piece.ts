import { Color, type Piece, PieceType, pieceTypeToSFEN, unpromotedPieceType } from "tsshogi";
import { svg } from "../dom.ts";
import type { Settings } from "../model/settings.ts";

/** The face and the size. As in a real set, stronger pieces are larger. */
const FACES: Record<PieceType, [string, number]> = {
  pawn: ["歩", 0.86],
  lance: ["香", 0.89],
  knight: ["桂", 0.91],
  silver: ["銀", 0.95],
  gold: ["金", 0.95],
  bishop: ["角", 0.98],
  rook: ["飛", 0.98],
  king: ["玉", 1],
  promPawn: ["と", 0.86],
  promLance: ["杏", 0.89],
  promKnight: ["圭", 0.91],
  promSilver: ["全", 0.95],
  horse: ["馬", 0.98],
  dragon: ["龍", 0.98],
};

const OUTLINE = "M50 4 81 15 91 96H9L19 15Z";

export type PieceLook = Pick<Settings, "flipped" | "pieces">;

export function drawPiece({ color, type }: Piece, { flipped, pieces }: PieceLook): SVGElement {
  const [face, size] = FACES[type];
  const isFar = (color === Color.WHITE) !== flipped;
  const isPromoted = unpromotedPieceType(type) !== type;
  const kanji = type === PieceType.KING && color === Color.WHITE ? "王" : face;
  // Letters stay upright on the far side: the shape shows whose piece it is.
  const letter = (y: number, fontSize: number): SVGElement =>
    svg(
      "text",
      { class: "letter", x: 50, y, "font-size": fontSize, transform: isFar && `rotate(180 50 ${y})` },
      pieceTypeToSFEN(type),
    );
  const character = (y: number, fontSize: number): SVGElement =>
    svg("text", { class: "kanji", lang: "ja", x: 50, y, "font-size": fontSize }, kanji);
  const marks = {
    kanji: () => [character(55, 58)],
    both: () => [character(43, 48), letter(81, 23)],
    letters: () => [letter(57, isPromoted ? 38 : 46)],
  }[pieces]();
  const transform = `translate(50 50) rotate(${isFar ? 180 : 0}) scale(${size}) translate(-50 -50)`;
  const className = `piece ${color} ${pieces}${isPromoted ? " promoted" : ""}`;
  return svg(
    "svg",
    { class: className, viewBox: "0 0 100 100", "aria-hidden": true },
    svg("g", { transform }, svg("path", { d: OUTLINE }), ...marks),
  );
}
