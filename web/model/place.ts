import { type Color, type ImmutablePosition, Piece, type PieceType, Square } from "tsshogi";

/** A player's hand, or the box of pieces that are out of play. */
export type Owner = Color | "box";

/** One kind of piece in a tray, or with no type the tray as a whole. */
export interface Slot {
  owner: Owner;
  type?: PieceType;
}

export type Place = Square | Slot;

/** The value of `data-place`: `7g`, `black:pawn` or `box`. */
export function placeId(place: Place): string {
  if (place instanceof Square) return place.usi;
  return place.type ? `${place.owner}:${place.type}` : place.owner;
}

export function placeAt(target: EventTarget | null): Place | undefined {
  const id = target instanceof Element ? target.closest<HTMLElement>("[data-place]")?.dataset.place : undefined;
  if (id === undefined) return undefined;
  if (/^\d/.test(id)) return Square.newByUSI(id)!;
  const [owner, type] = id.split(":") as [Owner, PieceType?];
  return type ? { owner, type } : { owner };
}

export function isSamePlace(one: Place | undefined, other: Place | undefined): boolean {
  return one !== undefined && other !== undefined && placeId(one) === placeId(other);
}

/** Pieces in the box are shown as those of the side to move. */
export function pieceAt(position: ImmutablePosition, place: Place): Piece | undefined {
  if (place instanceof Square) return position.board.at(place) ?? undefined;
  return place.type && new Piece(place.owner === "box" ? position.color : place.owner, place.type);
}

/** Where a square is drawn, from the top left. */
export function cellOf(square: Square, flipped: boolean): { column: number; row: number } {
  const { x, y } = flipped ? square.opposite : square;
  return { column: x, row: y };
}
