// The line in view, a move to a row, with the other variations under the move where they part.
import type { ImmutableNode } from "tsshogi";
import { MARK_NAMES } from "../../src/review/judge.ts";
import { button, icon } from "../controls.ts";
import { fill, html, setAttributes, type View, whenChanged } from "../dom.ts";
import { markOf, storedScore } from "../model/evaluation.ts";
import { siblingsOf } from "../model/nodes.ts";
import { goToNode } from "../model/record-actions.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { nodeName, scoreName } from "../text/move-names.ts";

function moveButton(store: Store, node: ImmutableNode): HTMLElement {
  const mark = markOf(node);
  const score = storedScore(node);
  const parts = [
    html("span", { class: "ply" }, node.ply > 0 && String(node.ply)),
    html("span", { class: "move-name" }, nodeName(node, store.settings)),
    mark && html("b", { class: mark, title: text.marks[mark] }, MARK_NAMES[mark].symbol),
    node.comment !== "" && html("span", { role: "img", "aria-label": text.hasComment }, icon("comment")),
    score && html("span", { class: "value" }, scoreName(score)),
  ];
  return button(parts, () => goToNode(store, node), "move");
}

function variationButtons(store: Store, node: ImmutableNode): HTMLElement | false {
  const others = siblingsOf(node).filter((other) => other !== node);
  const buttons = others.map((other) => button(nodeName(other, store.settings), () => goToNode(store, other)));
  return others.length > 0 && html("div", { class: "variations row" }, ...buttons);
}

/** Scrolls the list alone: `scrollIntoView` would move the page too. */
function reveal(list: HTMLElement, item: HTMLElement): void {
  const margin = Math.min(40, list.clientHeight / 4);
  const lowest = item.offsetTop + item.offsetHeight + margin - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), item.offsetTop - margin);
}

function createRow(store: Store, node: ImmutableNode): View {
  const element = html("li", {});
  const inputs = () => [store.settings.notation, node.customData, node.comment, ...siblingsOf(node)];
  const draw = (): void => fill(element, [moveButton(store, node), variationButtons(store, node)]);
  return { element, render: whenChanged(inputs, draw) };
}

export function createMoveList(store: Store): View {
  const element = html("ol", { class: "moves", "aria-label": text.record });
  // Rows are kept, so that a running game analysis does not take one away in the middle of a click.
  const rows = new WeakMap<ImmutableNode, View>();
  let buttons: HTMLElement[] = [];
  let hadFocus = false;

  function drawRows(): void {
    const nodes = store.record.moves;
    const parting = nodes.find((node) => !node.isFirstBranch)?.ply ?? Infinity;
    const items = nodes.map((node) => {
      const row = rows.get(node) ?? createRow(store, node);
      rows.set(node, row);
      row.render();
      row.element.classList.toggle("off-main-line", node.ply >= parting);
      return row.element;
    });
    // A line's last row decides all those before it.
    if (element.lastChild !== items.at(-1)) fill(element, items);
    buttons = items.map((item) => item.firstChild as HTMLElement);
  }

  function drawCursor(): void {
    const current = buttons[store.record.current.ply]!;
    for (const each of buttons)
      setAttributes(each, { "aria-current": each === current, tabindex: each === current ? 0 : -1 });
    if (hadFocus) current.focus({ preventScroll: true });
  }

  const renderScroll = whenChanged(
    () => [store.record.current, element.clientHeight],
    () => reveal(element, buttons[store.record.current.ply]!.parentElement!),
  );
  const renderRows = whenChanged(() => [store.revision, store.record.moves.at(-1), store.settings], drawRows);
  const renderCursor = whenChanged(() => [buttons, store.record.current], drawCursor);
  function render(): void {
    hadFocus = element.contains(document.activeElement);
    renderRows();
    renderCursor();
    renderScroll();
  }
  return { element, render };
}
