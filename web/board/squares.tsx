// The 81 squares, with their coordinates.
import { useSignal } from "@preact/signals";
import { type ImmutablePosition, rankToKanji, Square } from "tsshogi";
import { Button, classes } from "../controls/controls.tsx";
import { isSamePlace, pieceAt, type Place } from "../model/place.ts";
import type { Settings } from "../model/settings.ts";
import { text } from "../text/language.ts";
import { PieceImage } from "./piece.tsx";

export interface Scene {
  position: ImmutablePosition;
  settings: Settings;
  /** In USI notation. */
  lastMove: string | undefined;
  selected: Place | undefined;
  hints: Square[];
  isEditing: boolean;
  canPick(place: Place): boolean;
}

const KEY_STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** By its place on the screen, from the top left. */
function squareAt(index: number, { flipped }: Settings): Square {
  return Square.newByIndex(flipped ? 80 - index : index);
}

function rankName({ rank }: Square, { notation }: Settings): string {
  return notation === "japanese" ? rankToKanji(rank) : String(rank);
}

export function Coordinates({ settings }: { settings: Settings }) {
  return (
    <>
      <div class="files" aria-hidden>
        {NINE.map((index) => (
          <span>{squareAt(index, settings).file}</span>
        ))}
      </div>
      <div class="ranks" aria-hidden>
        {NINE.map((index) => (
          <span>{rankName(squareAt(index * 9, settings), settings)}</span>
        ))}
      </div>
    </>
  );
}

/** The board is one stop for Tab, and the arrow keys move inside it. */
export function Squares({ position, settings, lastMove, selected, hints, canPick }: Scene) {
  const tabStop = useSignal(58);
  const checkedKing = position.checked ? position.board.findKing(position.color) : undefined;

  function moveFocus(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const next = Square.newByIndex(tabStop.value).neighbor(...step);
    if (next.valid) ((event.currentTarget as Element).children[next.index] as HTMLElement).focus();
  }

  const cells = Square.all.map((_, index) => {
    const square = squareAt(index, settings);
    const piece = pieceAt(position, square);
    const marks = {
      square: true,
      "last-to": square.usi === lastMove?.slice(2, 4),
      "last-from": square.usi === lastMove?.slice(0, 2),
      checked: square.equals(checkedKing),
      hint: hints.some((hint) => hint.equals(square)),
      pickable: canPick(square),
    };
    const content = piece ? ` ${text.sides[piece.color]} ${text.pieces[piece.type]}` : "";
    return (
      <Button
        class={classes(marks)}
        tabIndex={index === tabStop.value ? 0 : -1}
        data-place={square.usi}
        data-piece={piece?.sfen}
        aria-pressed={isSamePlace(selected, square)}
        aria-label={`${square.file}${rankName(square, settings)}${content}`}
        onFocus={() => (tabStop.value = index)}
      >
        {piece && <PieceImage piece={piece} look={settings} />}
      </Button>
    );
  });
  return (
    <div class="squares" role="group" aria-label={text.board} onKeyDown={moveFocus}>
      {cells}
    </div>
  );
}
