import { formatSquare, PIECE_LETTERS, type Square } from "./pieces.ts";

/**
 * YaneuraOu's Move16: the target in bits 0–6, the origin or dropped type in bits 7–13, then a drop flag and a
 * promotion flag.
 */
export type Move = number;

export const NO_MOVE: Move = 0;
export const RESIGN: Move = 0x0102;
export const DECLARE_WIN: Move = 0x0183;
export const DROP_FLAG = 1 << 14;
export const PROMOTION_FLAG = 1 << 15;

export function targetOf(move: Move): Square {
  return move & 127;
}

/** For a drop, the piece type. */
export function originOf(move: Move): Square {
  return (move >> 7) & 127;
}

export function isDrop(move: Move): boolean {
  return (move & DROP_FLAG) !== 0;
}

export function isPromotion(move: Move): boolean {
  return (move & PROMOTION_FLAG) !== 0;
}

export function formatMove(move: Move): string {
  if (move === RESIGN) return "resign";
  if (move === DECLARE_WIN) return "win";
  const target = formatSquare(targetOf(move));
  if (isDrop(move)) return `${PIECE_LETTERS.charAt(originOf(move))}*${target}`;
  return formatSquare(originOf(move)) + target + (isPromotion(move) ? "+" : "");
}

function squareAt(text: string, index: number): Square {
  return (text.charCodeAt(index) - 49) * 9 + text.charCodeAt(index + 1) - 97;
}

/** A move in USI notation, legal or not; undefined for any other text. */
export function parseMove(text: string): Move | undefined {
  if (/^[PLNSBRG]\*[1-9][a-i]$/.test(text))
    return DROP_FLAG | (PIECE_LETTERS.indexOf(text.charAt(0)) << 7) | squareAt(text, 2);
  if (!/^[1-9][a-i][1-9][a-i]\+?$/.test(text)) return undefined;
  return (text.length === 5 ? PROMOTION_FLAG : 0) | (squareAt(text, 0) << 7) | squareAt(text, 2);
}
