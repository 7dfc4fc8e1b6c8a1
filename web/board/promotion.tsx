import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Move, Piece } from "tsshogi";
import { Button, classes } from "../controls/controls.tsx";
import { cellOf } from "../model/place.ts";
import { text } from "../text/language.ts";
import { PieceImage, type PieceLook } from "./piece.tsx";

/** A second tap within this time was part of a double tap on the square, and is no answer. */
const DOUBLE_TAP_MS = 450;

interface Props {
  move: Move;
  look: PieceLook;
  /** Undefined if the player backs out. */
  onChoice(move: Move | undefined): void;
}

/**
 * Covers the board, and offers both faces: promotion on the target square, and the other beside it towards the middle,
 * so that both fit at any edge.
 */
export function PromotionChoice({ move, look, onChoice }: Props) {
  const cover = useRef<HTMLDivElement>(null);
  // The tap that chose the square ends in a click on this cover, which must not count as an answer.
  const wasPressed = useRef(false);
  const [isReady, setReady] = useState(false);
  const { column, row } = cellOf(move.to, look.flipped);
  const piece = new Piece(move.color, move.pieceType);
  const choices = [move.withPromote(), move];
  const buttons = () => [...cover.current!.querySelectorAll("button")];

  useLayoutEffect(() => {
    const focused = document.activeElement as HTMLElement;
    if (!focused.closest(".board")) return undefined;
    buttons()[0]!.focus();
    return () => focused.focus();
  }, []);

  useEffect(() => {
    const timer = setTimeout(() => setReady(true), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);

  function answer({ target, detail }: MouseEvent): void {
    if (wasPressed.current || detail === 0)
      onChoice(choices[buttons().findIndex((each) => each.contains(target as Node))]);
  }

  function keepFocus(event: KeyboardEvent): void {
    if (event.key !== "Tab" && !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    buttons()
      .find((each) => each !== document.activeElement)!
      .focus();
  }

  return (
    <div
      ref={cover}
      class={classes({ promotion: true, ready: isReady })}
      role="dialog"
      aria-label={text.promotionQuestion}
      onPointerDown={() => (wasPressed.current = isReady)}
      onMouseDown={(event) => event.preventDefault()}
      onClick={answer}
      onKeyDown={keepFocus}
    >
      {choices.map(({ promote }, index) => {
        const label = promote ? text.promote : text.doNotPromote;
        const gridArea = `${row + 1 + (row < 5 ? index : -index)} / ${column + 1}`;
        return (
          <Button aria-label={label} title={label} style={{ gridArea }}>
            <PieceImage piece={promote ? piece.promoted() : piece} look={look} />
          </Button>
        );
      })}
    </div>
  );
}
