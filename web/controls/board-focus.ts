// Someone who plays by keyboard must not have to find the board again. For a pointer the focus stays off the board,
// so that the arrow keys go on stepping through the record.
let usesKeyboard = false;
addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);

/** Once the page has been drawn: if the focus was dropped, or in any case if `isForced`. */
export function focusBoard(isForced = false): void {
  setTimeout(() => {
    const isDropped = document.activeElement?.matches("body, :disabled");
    if (!usesKeyboard || document.querySelector("dialog[open]") || !(isForced || isDropped)) return;
    document.querySelector<HTMLElement>('.square[tabindex="0"]')?.focus();
  });
}
