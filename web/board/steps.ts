import { iconButton } from "../controls.ts";
import { html, setAttributes, type View, whenChanged } from "../dom.ts";
import { goToPly } from "../model/record-actions.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { nodeName } from "../text/move-names.ts";

export function flipBoard(store: Store): void {
  store.configure({ flipped: !store.settings.flipped });
}

/** The buttons under the board, and the name of the move that they have led to. */
export function createSteps(store: Store): View {
  const step = (by: number) => () => store.draft ?? goToPly(store, store.record.current.ply + by);
  const backwards = [iconButton("first", text.first, step(-Infinity)), iconButton("back", text.back, step(-1))];
  const forwards = [iconButton("forward", text.forward, step(1)), iconButton("last", text.last, step(Infinity))];
  const where = html("output", {});
  const flip = iconButton("flip", text.flip, () => flipBoard(store));

  function draw(): void {
    const { draft, record, settings } = store;
    const { current } = record;
    // A button that was really disabled would drop the focus, or swallow the arrow keys.
    for (const each of backwards) setAttributes(each, { "aria-disabled": draft !== undefined || !current.prev });
    for (const each of forwards) setAttributes(each, { "aria-disabled": draft !== undefined || !current.next });
    where.textContent = draft ? "" : `${current.ply || ""} ${nodeName(current, settings)}`.trim();
  }
  return {
    element: html("div", { class: "steps" }, ...backwards, where, ...forwards, flip),
    render: whenChanged(() => [store.record.current, store.revision, store.draft, store.settings], draw),
  };
}
