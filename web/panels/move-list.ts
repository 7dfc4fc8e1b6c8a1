// The line in view, a move to a row, with the other variations under the move where they part.
import type { ImmutableNode } from "../../src/kifu/tsshogi.js";
import { MARK_NAMES } from "../../src/kifu/analysis/judge.ts";
import { button, icon } from "../controls.ts";
import { fill, html, type View, whenChanged } from "../dom.ts";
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

export function createMoveList(store: Store): View {
  const element = html("ol", { class: "moves", "aria-label": text.record });
  let buttons: HTMLElement[] = [];
  let hadFocus = false;

  function drawRows(): void {
    const nodes = store.record.moves;
    const parting = nodes.find((node) => !node.isFirstBranch)?.ply ?? Infinity;
    buttons = nodes.map((node) => moveButton(store, node));
    const rowOf = (node: ImmutableNode): HTMLElement =>
      html("li", { class: node.ply >= parting && "off-main-line" }, buttons[node.ply], variationButtons(store, node));
    fill(element, nodes.map(rowOf));
  }

  function drawCursor(): void {
    const current = buttons[store.record.current.ply]!;
    for (const each of buttons) {
      each.ariaCurrent = each === current ? "true" : null;
      each.tabIndex = each === current ? 0 : -1;
    }
    if (hadFocus) current.focus({ preventScroll: true });
    reveal(element, current.parentElement!);
  }

  const renderRows = whenChanged(() => [store.revision, store.record.moves.at(-1), store.settings], drawRows);
  const renderCursor = whenChanged(() => [buttons, store.record.current, element.clientHeight], drawCursor);
  function render(): void {
    hadFocus = element.contains(document.activeElement);
    renderRows();
    renderCursor();
  }
  return { element, render };
}
