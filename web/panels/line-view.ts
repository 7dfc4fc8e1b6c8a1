// One line of play from the engine. Its buttons are reused, so a click or the focus survives the next update.
import type { ImmutableNode } from "tsshogi";
import type { GameScore } from "../../src/review/types.ts";
import { button, iconButton } from "../controls.ts";
import { html } from "../dom.ts";
import { readLine } from "../model/moves.ts";
import { positionOf } from "../model/nodes.ts";
import { addMoves } from "../model/record-actions.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { lineNames, scoreName } from "../text/move-names.ts";

export function createLineView(store: Store) {
  let shown: { node: ImmutableNode; moves: readonly string[] };

  /** Adds `count` moves to the record, and goes to the `cursor`th. */
  function add(count: number, cursor: number): void {
    store.record.gotoNode(shown.node);
    addMoves(store, readLine(positionOf(shown.node), shown.moves.slice(0, count)), cursor);
  }

  const badge = html("span", { class: "score" });
  const list = html("div", { class: "line-moves" });
  const element = html(
    "div",
    { class: "line" },
    badge,
    list,
    iconButton("add", text.addLine, () => add(Infinity, 1)),
  );

  function addButton(): HTMLElement {
    const count = list.children.length + 1;
    const moveButton = list.appendChild(button(undefined, () => add(count, count)));
    moveButton.tabIndex = count === 1 ? 0 : -1;
    return moveButton;
  }

  function draw(node: ImmutableNode, line: readonly string[], score?: GameScore): void {
    // A line may end in a declaration, which is no move.
    const moves = line.filter((move) => move !== "win");
    shown = { node, moves };
    badge.hidden = !score;
    badge.textContent = score ? scoreName(score) : "";
    badge.classList.toggle("black", score !== undefined && score.winProbability >= 0.5);
    lineNames(node, moves, store.settings).forEach((name, index) => {
      const moveButton = list.children[index] ?? addButton();
      if (moveButton.textContent !== name) moveButton.textContent = name;
    });
    while (list.children.length > moves.length) list.lastChild!.remove();
  }

  return { element, draw };
}
