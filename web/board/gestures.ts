// Turns presses, drags and keys on anything with `data-place` into selections and moves.
import type { Signal } from "@preact/signals";
import { isSamePlace, type Place, placeAt } from "../model/place.ts";

/** What picking up and putting down mean: moves in play, anything in the editor. */
export interface Handling {
  canPick(place: Place): boolean;
  /** Returns whether the piece could go there. */
  put(from: Place, to: Place): boolean;
  /** The selected piece was chosen again, which also lets go of it. */
  chooseAgain?(place: Place): void;
}

/** In pixels. A finger never holds quite still. */
const DRAG_THRESHOLD = 6;

/** Shows the pressed piece under the pointer until it is let go. `onEnd` is not called if the browser cancels. */
function followPointer(press: PointerEvent, onEnd: (under: Place | undefined, wasDragged: boolean) => void): void {
  const source = (press.target as Element).closest("[data-place]")!;
  const listening = new AbortController();
  let ghost: HTMLElement | undefined;
  const on = (type: "pointermove" | "pointerup" | "pointercancel", handle: (event: PointerEvent) => void): void =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), listening);
  const stop = (): void => {
    listening.abort();
    ghost?.remove();
    source.classList.remove("lifted");
  };
  on("pointermove", ({ clientX, clientY }) => {
    if (!ghost && Math.hypot(clientX - press.clientX, clientY - press.clientY) < DRAG_THRESHOLD) return;
    if (!ghost) {
      ghost = document.body.appendChild(Object.assign(document.createElement("div"), { className: "ghost" }));
      if (source.firstChild) ghost.append(source.firstChild.cloneNode(true));
      ghost.style.width = `${source.clientWidth * 1.15}px`;
      source.classList.add("lifted");
    }
    ghost.style.translate = `calc(${clientX}px - 50%) calc(${clientY}px - 50%)`;
  });
  on("pointercancel", stop);
  on("pointerup", ({ clientX, clientY }) => {
    stop();
    onEnd(placeAt(document.elementFromPoint(clientX, clientY)), ghost !== undefined);
  });
}

/** The event handlers for the element that holds the places. */
export function gestureHandlers(selection: Signal<Place | undefined>, handling: () => Handling) {
  function put(from: Place, to: Place): boolean {
    const isDone = handling().put(from, to);
    if (isDone) selection.value = undefined;
    return isDone;
  }

  function choose(place: Place): void {
    const selected = selection.value;
    if (isSamePlace(selected, place)) {
      handling().chooseAgain?.(place);
      selection.value = undefined;
    } else if (!selected || !put(selected, place)) selection.value = handling().canPick(place) ? place : undefined;
  }

  return {
    onPointerDown(event: PointerEvent): void {
      const place = placeAt(event.target);
      if (!place || event.button !== 0 || !event.isPrimary) return;
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      const wasSelected = isSamePlace(selection.value, place);
      if (!wasSelected) choose(place);
      if (!isSamePlace(selection.value, place)) return;
      followPointer(event, (under, wasDragged) => {
        if (!isSamePlace(selection.value, place)) return;
        if (wasDragged && !isSamePlace(under, place)) {
          if (!under || !put(place, under)) selection.value = undefined;
        } else if (wasSelected) choose(place);
      });
    },
    // A pointer leaves the focus off the board, so that the arrow keys go on stepping through the record.
    onMouseDown: (event: MouseEvent) => placeAt(event.target) && event.preventDefault(),
    // A click that no pointer made comes from a screen reader.
    onClick(event: MouseEvent): void {
      const place = placeAt(event.target);
      if (place && event.detail === 0) choose(place);
    },
    onKeyDown(event: KeyboardEvent): void {
      const place = placeAt(event.target);
      if (!place || (event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      choose(place);
    },
  };
}
