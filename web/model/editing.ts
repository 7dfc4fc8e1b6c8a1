// The position editor's moves. Pieces come from one set, so there can never be too many.
import {
  Color,
  countNotExistingPieces,
  handPieceTypes,
  type ImmutablePosition,
  Piece,
  PieceType,
  Position,
  reverseColor,
  Square,
} from "tsshogi";
import { noticeOf } from "../../src/base/errors.ts";
import { checkSetup } from "../../src/shogi/setup.ts";
import { parseSfen } from "../../src/shogi/sfen.ts";
import type { Editing, Placing } from "./mode.ts";
import type { Owner, Place, Slot } from "./place.ts";

export function countIn(position: ImmutablePosition, { owner, type }: Slot): number {
  if (!type) return 0;
  if (owner === "box") return countNotExistingPieces(position)[type]!;
  return type === PieceType.KING ? 0 : position.hand(owner).count(type);
}

function stow(position: Position, owner: Owner, piece: Piece): void {
  if (owner !== "box") position.hand(owner).add(piece.unpromoted().type, 1);
}

/** A piece from the box is Black's. The first king is the defender's, since a mate problem has no other. */
function take(position: Position, from: Place): Piece {
  if (from instanceof Square) return position.board.remove(from)!;
  const type = from.type!;
  const defender = reverseColor(position.color);
  if (type === PieceType.KING) return new Piece(position.board.findKing(defender) ? position.color : defender, type);
  if (from.owner === "box") return new Piece(Color.BLACK, type);
  position.hand(from.owner).reduce(type, 1);
  return new Piece(from.owner, type);
}

/** A king keeps the side that lacks one. */
function placed(piece: Piece, placing: Placing | undefined): Piece {
  if (!placing || piece.type === PieceType.KING) return piece;
  const owned = new Piece(placing.color, piece.type);
  return placing.isPromoted ? owned.promoted() : owned;
}

/** Undefined if the piece cannot go there. Two pieces on the board change places. */
export function withPieceMoved(
  before: ImmutablePosition,
  from: Place,
  to: Place,
  placing?: Placing,
): Position | undefined {
  const position = before.clone();
  if (from instanceof Square && to instanceof Square) {
    position.board.swap(from, to);
    return position;
  }
  const piece = take(position, from);
  if (to instanceof Square) {
    if (position.board.at(to)) return undefined;
    position.board.set(to, placed(piece, placing));
    return position;
  }
  const staysInTray = !(from instanceof Square) && from.owner === to.owner;
  if (staysInTray || (piece.type === PieceType.KING && to.owner !== "box")) return undefined;
  stow(position, to.owner, piece);
  return position;
}

/** Goes round: promoted, the other side's, promoted, and back. */
export function withPieceTurned(before: ImmutablePosition, square: Square): Position {
  const position = before.clone();
  position.edit({ rotate: square });
  return position;
}

export function withSideToMove(before: ImmutablePosition, color: Color): Position {
  const position = before.clone();
  position.setColor(color);
  return position;
}

/** As in a mate problem, where the defender holds every piece that is not in use. */
export function withBoxGivenToDefender(before: ImmutablePosition): Position {
  const position = before.clone();
  const spare = countNotExistingPieces(position);
  for (const type of handPieceTypes) position.hand(reverseColor(position.color)).add(type, spare[type]);
  return position;
}

/** One undo or redo. */
export function travelled(editing: Editing, from: "earlier" | "later"): Editing {
  const sfen = editing[from].at(-1);
  const draft = sfen && Position.newBySFEN(sfen);
  if (!draft) return editing;
  const to = from === "earlier" ? "later" : "earlier";
  return { ...editing, draft, [from]: editing[from].slice(0, -1), [to]: [...editing[to], editing.draft.sfen] };
}

export type Fault = "deadPiece" | "twoPawns" | "twoKings" | "kingCanBeTaken";

/** Why the game cannot start here, as a code that the page words in its language. */
export function findFault(position: ImmutablePosition): { fault: Fault; square: Square } | undefined {
  try {
    checkSetup(parseSfen(position.sfen), Infinity);
  } catch (error) {
    const { code, values } = noticeOf(error);
    const square = values.at(-1) as number;
    return { fault: code as Fault, square: new Square(Math.floor(square / 9) + 1, (square % 9) + 1) };
  }
  const waiting = reverseColor(position.color);
  if (!position.board.isChecked(waiting)) return undefined;
  return { fault: "kingCanBeTaken", square: position.board.findKing(waiting)! };
}
