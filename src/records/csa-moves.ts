// CSA's moves, such as +7776FU: the side, the origin (00 for a drop), the target, and the piece after the move.
import { DROP_FLAG, isDrop, isPromotion, type Move, originOf, PROMOTION_FLAG, targetOf } from "../shogi/move.ts";
import { BLACK, PROMOTED, type Square, typeOf } from "../shogi/pieces.ts";
import { isMateScore, pliesToMate, toCentipawns } from "../shogi/score.ts";
import type { Board } from "../wasm/board.ts";
import type { SearchLine } from "../wasm/searcher.ts";

/** By colour. */
export const SIGNS = ["+", "-"] as const;
/** By piece type. */
const PIECE_CODES = ["", "FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];
export const PIECE_PATTERN = `(?:${PIECE_CODES.slice(1).join("|")})`;

/** Above every score that is not a mate. */
const MATE_VALUE = 100_000;
const LONGEST_SHOWN_LINE = 32;

function formatSquare(square: Square): string {
  return `${Math.floor(square / 9) + 1}${(square % 9) + 1}`;
}

function parseSquare(digits: string): Square {
  return (Number(digits[0]) - 1) * 9 + Number(digits[1]) - 1;
}

/** `move` is legal on `board`. */
export function formatCsaMove(board: Board, move: Move): string {
  const origin = originOf(move);
  const type = isDrop(move) ? origin : typeOf(board.pieceOn(origin)) + (isPromotion(move) ? PROMOTED : 0);
  return (
    SIGNS[board.side] + (isDrop(move) ? "00" : formatSquare(origin)) + formatSquare(targetOf(move)) + PIECE_CODES[type]
  );
}

/** Undefined unless `text` is a legal move on `board`. */
export function parseCsaMove(board: Board, text: string): Move | undefined {
  const [, from, to, code] = /^[+-](00|[1-9]{2})([1-9]{2})([A-Z]{2})$/.exec(text) ?? [];
  const type = PIECE_CODES.indexOf(code!);
  if (!from || !to || type < 0) return undefined;
  const plain = (from === "00" ? DROP_FLAG | (type << 7) : parseSquare(from) << 7) | parseSquare(to);
  return board.legalMoves().find((move) => (move & ~PROMOTION_FLAG) === plain && formatCsaMove(board, move) === text);
}

/** Floodgate's form of a search result: the score for Black, then the moves that are expected after the first. */
export function formatEvaluation(board: Board, { score, moves }: SearchLine): string {
  const value = isMateScore(score) ? Math.sign(score) * MATE_VALUE - pliesToMate(score) : toCentipawns(score);
  const forBlack = board.side === BLACK ? value : -value;
  const words: string[] = [];
  for (const move of moves.slice(0, LONGEST_SHOWN_LINE)) {
    if (!board.isLegal(move)) break;
    words.push(formatCsaMove(board, move));
    board.push(move);
  }
  board.pop(words.length);
  return [forBlack, ...words.slice(1)].join(" ");
}

/** The time in a line such as `+7776FU,T12`, in the game's unit. */
export function parseTimeField(line: string): number | undefined {
  const digits = /(?:^|,)T(\d{1,15}(?:\.\d+)?)(?:,|$)/.exec(line)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
