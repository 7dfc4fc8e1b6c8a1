// What can be wrong with a position as text. Values that are a user's text come quoted.
import { defineNotices } from "../base/notice.ts";
import { type Color, COLOR_NAMES, formatSquare, PIECE_NAMES, type PieceType, type Square } from "./pieces.ts";

const NEEDS_MOVES = 'moves need the word "moves" before them';

export const POSITION_WORDINGS = {
  noPosition: () => "no position is given: write startpos or an SFEN",
  afterStartpos: (text: string) => `${text} follows startpos: ${NEEDS_MOVES}`,
  afterSfen: (text: string) => `${text} follows the move number: ${NEEDS_MOVES}`,
  rankCount: (text: string, count: number) => `the board (${text}) has ${count} rank${count === 1 ? "" : "s"}, not 9`,
  rankPiece: (rank: number, text: string, piece: string) => `rank ${rank} (${text}) has the unknown piece ${piece}`,
  rankLength: (rank: number, text: string, count: number) => `rank ${rank} (${text}) has ${count} squares, not 9`,
  badSide: (text?: string) => `the side to move is ${text ?? "missing"}: it must be b or w`,
  noHands: () => "the hands are missing: write - for none",
  badHands: (text: string, item: string) => `the hands (${text}) have the unknown item ${item}`,
  badMoveNumber: (text: string, limit: number) =>
    `the move number is ${text}: it must be a whole number up to ${limit}`,
  deadPiece: (color: Color, type: PieceType, square: Square) =>
    `${COLOR_NAMES[color]}'s ${PIECE_NAMES[type]} on ${formatSquare(square)} could never move`,
  twoKings: (color: Color, _square: Square) => `${COLOR_NAMES[color]} has two kings`,
  twoPawns: (color: Color, square: Square) =>
    `${COLOR_NAMES[color]} has two pawns on file ${Math.floor(square / 9) + 1}`,
  tooMany: (type: PieceType, count: number, limit: number) =>
    `there are ${count} ${PIECE_NAMES[type]}s, but a set has ${limit}`,
};
export const POSITION_FAULTS = defineNotices(POSITION_WORDINGS);
