// Moves as players write them.
import { formatMove, isPromotable, isPromotableRank, type Move, Piece, Position, Square } from "tsshogi";
import { InputError, quote } from "../base/errors.ts";
import { parseMove } from "../shogi/move.ts";
import { formatSfen, parseSfen } from "../shogi/sfen.ts";

/** `▲７六歩`, `P-76` and `7g7f`. */
export const NOTATIONS = ["japanese", "western", "usi"] as const;
export type Notation = (typeof NOTATIONS)[number];

function digits({ file, rank }: Square): string {
  return `${file}${rank}`;
}

function western(position: Position, move: Move): string {
  const { from, to, color, pieceType } = move;
  const piece = new Piece(color, pieceType);
  const name = piece.sfen.toUpperCase();
  if (!(from instanceof Square)) return `${name}*${digits(to)}`;
  const origin = position.listAttackersByPiece(to, piece).length > 1 ? digits(from) : "";
  const mayPromote = isPromotable(pieceType) && [from, to].some(({ rank }) => isPromotableRank(color, rank));
  const suffix = move.promote ? "+" : mayPromote ? "=" : "";
  return name + origin + (move.capturedPieceType ? "x" : "-") + digits(to) + suffix;
}

/**
 * Names each move of a line of legal USI moves from `sfen`. `previous` is the USI move that led to `sfen`: with it, a
 * first move that recaptures is written with 同.
 */
export function formatLine(sfen: string, moves: readonly string[], notation: Notation, previous?: string): string[] {
  const position = Position.newBySFEN(formatSfen(parseSfen(sfen)));
  if (!position) throw new InputError(`${quote(sfen)} is not a position`);
  let lastTarget = previous ? Square.newByUSI(previous.slice(2)) : null;
  return moves.map((usi) => {
    const move = parseMove(usi) === undefined ? null : position.createMoveByUSI(usi);
    if (!move || !position.isValidMove(move)) throw new InputError(`${quote(usi)} is illegal in ${position.sfen}`);
    let text = usi;
    if (notation === "western") text = western(position, move);
    if (notation === "japanese")
      text = formatMove(position, move, { compatible: true, ...(lastTarget?.equals(move.to) && { lastMove: move }) });
    position.doMove(move, { ignoreValidation: true });
    lastTarget = move.to;
    return text;
  });
}
