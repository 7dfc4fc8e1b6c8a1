import { Color, Piece, PieceType, pieceTypeToSFEN, unpromotedPieceType } from "tsshogi";
import { classes } from "../controls/controls.tsx";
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

export function PieceImage({ piece: { color, type }, look: { flipped, pieces } }: { piece: Piece; look: PieceLook }) {
  const [face, size] = FACES[type];
  const isFar = (color === Color.WHITE) !== flipped;
  const promoted = unpromotedPieceType(type) !== type;
  const [kanjiY, kanjiSize] = pieces === "both" ? [43, 48] : [55, 58];
  const [letterY, letterSize] = pieces === "both" ? [81, 23] : [57, promoted ? 38 : 46];
  // Letters stay upright on the far side: the shape shows whose piece it is.
  const upright = isFar ? `rotate(180 50 ${letterY})` : undefined;
  return (
    <svg class={classes({ [`piece ${color} ${pieces}`]: true, promoted })} viewBox="0 0 100 100" aria-hidden>
      <g transform={`translate(50 50) rotate(${isFar ? 180 : 0}) scale(${size}) translate(-50 -50)`}>
        <path d={OUTLINE} />
        {pieces !== "letters" && (
          <text class="kanji" lang="ja" x={50} y={kanjiY} font-size={kanjiSize}>
            {type === PieceType.KING && color === Color.WHITE ? "王" : face}
          </text>
        )}
        {pieces !== "kanji" && (
          <text class="letter" x={50} y={letterY} font-size={letterSize} transform={upright}>
            {pieceTypeToSFEN(type)}
          </text>
        )}
      </g>
    </svg>
  );
}
