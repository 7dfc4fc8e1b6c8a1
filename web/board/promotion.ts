import { type Move, Piece } from "tsshogi";
import { html } from "../dom.ts";
import { text } from "../text/language.ts";
import { drawPiece, type PieceLook } from "./piece.ts";
import { cellOf } from "./place.ts";

/**
 * Covers the board, and offers both faces: promotion on the target square, and the other beside it towards the middle,
 * so that both fit at any edge. `onChoice` gets undefined if the player backs out.
 */
export function promotionChoice(move: Move, look: PieceLook, onChoice: (move: Move | undefined) => void): HTMLElement {
  const { column, row } = cellOf(move.to, look.flipped);
  const piece = new Piece(move.color, move.pieceType);
  const choices = [move.withPromote(), move];
  const buttons = choices.map(({ promote }, index) => {
    const label = promote ? text.promote : text.doNotPromote;
    const face = drawPiece(promote ? piece.promoted() : piece, look);
    const element = html("button", { type: "button", "aria-label": label, title: label }, face);
    element.style.gridArea = `${row + 1 + (row < 5 ? index : -index)} / ${column + 1}`;
    return element;
  });
  const cover = html("div", { class: "promotion", role: "dialog", "aria-label": text.promotionQuestion }, ...buttons);
  const answer = ({ target }: Event): void =>
    onChoice(choices[buttons.findIndex((element) => element.contains(target as Node))]);
  // The tap that chose the square ends in a click on this cover, which must not count as an answer.
  let wasPressed = false;
  cover.addEventListener("pointerdown", () => (wasPressed = true));
  cover.addEventListener("click", (event) => (wasPressed || event.detail === 0) && answer(event));
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  cover.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" && !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    buttons.find((element) => element !== document.activeElement)!.focus();
  });
  return cover;
}
