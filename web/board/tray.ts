// A player's hand, or the editor's box.
import { PieceType } from "tsshogi";
import { fill, html, setAttributes } from "../dom.ts";
import { countIn } from "../model/editing.ts";
import { text } from "../text/language.ts";
import { drawPiece } from "./piece.ts";
import { isSamePlace, type Owner, pieceAt, placeId } from "./place.ts";
import type { Scene } from "./squares.ts";

const { KING, ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN } = PieceType;
const TYPES = [KING, ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN];

export function createTray() {
  const slots = TYPES.map(() => html("button", { type: "button", class: "slot" }));
  const element = html("div", { class: "tray", role: "group" }, ...slots);
  const drawn: string[] = [];

  function draw(owner: Owner, { position, settings, selected, canPick }: Scene, isEditing: boolean): void {
    setAttributes(element, {
      "data-place": owner,
      "aria-label": owner === "box" ? text.box : text.hand(text.sides[owner]),
      tabindex: isEditing ? 0 : undefined,
    });
    TYPES.forEach((type, index) => {
      const slot = slots[index]!;
      const place = { owner, type };
      const count = countIn(position, place);
      const piece = pieceAt(position, place)!;
      slot.classList.toggle("pickable", canPick(place));
      setAttributes(slot, {
        hidden: count <= 0,
        "data-place": placeId(place),
        "aria-pressed": isSamePlace(selected, place),
        "aria-label": `${text.pieces[type]} ${count}`,
      });
      const look = `${piece.id} ${count} ${settings.flipped} ${settings.pieces}`;
      if (drawn[index] !== look)
        fill(slot, [drawPiece(piece, settings), count > 1 && html("span", { class: "count" }, String(count))]);
      drawn[index] = look;
    });
  }

  return { element, draw };
}
