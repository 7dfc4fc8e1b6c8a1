// The 81 squares, with their coordinates.
import { type Color, type ImmutablePosition, type Move, rankToKanji, Square } from "tsshogi";
import { fill, html, setAttributes } from "../dom.ts";
import type { Settings } from "../model/settings.ts";
import { text } from "../text/language.ts";
import { drawPiece } from "./piece.ts";
import { isSamePlace, pieceAt, type Place } from "./place.ts";

export interface Scene {
  position: ImmutablePosition;
  settings: Settings;
  lastMove: Move | undefined;
  selected: Place | undefined;
  hints: Square[];
  canPick(place: Place): boolean;
}

const KEY_STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The board is one stop for Tab, and the arrow keys move inside it. */
function moveFocusWithArrows(grid: HTMLElement, cells: HTMLElement[]): void {
  grid.addEventListener("keydown", (event) => {
    const step = KEY_STEPS[event.key];
    const index = cells.indexOf(event.target as HTMLElement);
    if (!step || index < 0) return;
    event.preventDefault();
    const next = Square.newByIndex(index).neighbor(...step);
    if (next.valid) cells[next.index]!.focus();
  });
  grid.addEventListener("focusin", (event) => {
    for (const cell of cells) cell.tabIndex = cell === event.target ? 0 : -1;
  });
}

export function createSquares() {
  const cells = Square.all.map((_, index) => html("button", { type: "button", tabindex: index === 58 ? 0 : -1 }));
  const drawn: string[] = [];
  const grid = html("div", { class: "squares", role: "group", "aria-label": text.board }, ...cells);
  const files = html("div", { class: "files", "aria-hidden": true });
  const ranks = html("div", { class: "ranks", "aria-hidden": true });
  moveFocusWithArrows(grid, cells);

  function draw({ position, settings, lastMove, selected, hints, canPick }: Scene): void {
    const squareOf = (index: number): Square => Square.newByIndex(settings.flipped ? 80 - index : index);
    const rankName = settings.notation === "japanese" ? rankToKanji : String;
    const labels = (name: (index: number) => string) => Array.from({ length: 9 }, (_, i) => html("span", {}, name(i)));
    fill(
      files,
      labels((index) => String(squareOf(index).file)),
    );
    fill(
      ranks,
      labels((index) => rankName(squareOf(index * 9).rank)),
    );
    const checkedKing = position.checked ? position.board.findKing(position.color) : undefined;
    cells.forEach((cell, index) => {
      const square = squareOf(index);
      const piece = pieceAt(position, square);
      const marks = {
        square: true,
        "last-to": square.equals(lastMove?.to),
        "last-from": lastMove?.from instanceof Square && square.equals(lastMove.from),
        checked: square.equals(checkedKing),
        hint: hints.some((hint) => hint.equals(square)),
        pickable: canPick(square),
      };
      for (const [name, isOn] of Object.entries(marks)) cell.classList.toggle(name, isOn);
      const content = piece ? ` ${text.sides[piece.color as Color]} ${text.pieces[piece.type]}` : "";
      setAttributes(cell, {
        "data-place": square.usi,
        "data-piece": piece?.sfen,
        "aria-pressed": isSamePlace(selected, square),
        "aria-label": `${square.file}${rankName(square.rank)}${content}`,
      });
      const look = `${piece?.id} ${settings.flipped} ${settings.pieces}`;
      if (drawn[index] !== look) fill(cell, [piece && drawPiece(piece, settings)]);
      drawn[index] = look;
    });
  }

  return { grid, files, ranks, draw };
}
