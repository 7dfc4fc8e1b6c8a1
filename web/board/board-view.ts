// The board with both hands, and the selection and promotion choice that live on it.
import { Color, getBlackPlayerName, getWhitePlayerName, type Move, reverseColor } from "tsshogi";
import { fill, html, svg, type View, whenChanged } from "../dom.ts";
import { suggestedMoves } from "../model/evaluation.ts";
import { playInGame } from "../model/game.ts";
import { moveOf, positionNode } from "../model/nodes.ts";
import { addMoves } from "../model/record-actions.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";
import { ARROW_VIEW_BOX, drawArrows } from "./arrows.ts";
import { createEvaluationBar } from "./evaluation-bar.ts";
import { listenForGestures } from "./gestures.ts";
import { editHandling, type HintedHandling, playHandling } from "./handling.ts";
import type { Place } from "./place.ts";
import { promotionChoice } from "./promotion.ts";
import { createSquares, type Scene } from "./squares.ts";
import { createTray } from "./tray.ts";

function createSide(store: Store) {
  const name = html("span", { class: "name" });
  const tray = createTray();
  const element = html("div", { class: "side" }, name, tray.element);
  function draw(color: Color, scene: Scene): void {
    const nameOf = color === Color.BLACK ? getBlackPlayerName : getWhitePlayerName;
    name.title = (!store.draft && nameOf(store.record.metadata)) || text.sides[color];
    fill(name, [html("span", { class: `side-mark ${color}` }), html("bdi", {}, name.title)]);
    element.classList.toggle("to-move", scene.position.color === color);
    tray.draw(color, scene, store.draft !== undefined);
  }
  return { element, draw };
}

export function createBoard(store: Store): View {
  const [far, near, box] = [createSide(store), createSide(store), createTray()];
  const squares = createSquares();
  const bar = createEvaluationBar(store);
  const arrows = svg("svg", { class: "arrows", viewBox: ARROW_VIEW_BOX, "aria-hidden": true });
  const surface = html("div", { class: "surface" }, squares.grid, arrows);
  const wood = html("div", { class: "wood" }, squares.files, squares.ranks, surface);
  const boxRow = html("div", { class: "side box" }, html("span", { class: "name" }, text.box), box.element);
  const element = html("div", { class: "board" }, far.element, bar.element, wood, near.element, boxRow);
  let selected: Place | undefined;
  let promotion: HTMLElement | undefined;

  function play(move: Move): void {
    if (store.game) playInGame(store, move);
    else addMoves(store, [move]);
  }

  function askPromotion(move: Move): void {
    const focused = document.activeElement as HTMLElement;
    const isByKeyboard = element.contains(focused);
    promotion = promotionChoice(move, store.settings, (choice) => {
      promotion?.remove();
      if (isByKeyboard) focused.focus();
      if (choice) play(choice);
    });
    surface.append(promotion);
    if (isByKeyboard) promotion.querySelector("button")!.focus();
  }

  function handling(): HintedHandling {
    if (store.draft) return editHandling(store);
    return playHandling(store, ([move, other]) => (other ? askPromotion(move!) : play(move!)));
  }

  function draw(): void {
    const { draft, record, settings } = store;
    const { canPick, hintsFor } = handling();
    const scene: Scene = {
      position: draft ?? record.position,
      settings,
      lastMove: draft ? undefined : moveOf(positionNode(record.current)),
      selected,
      hints: selected ? hintsFor(selected) : [],
      canPick,
    };
    const nearColor = settings.flipped ? Color.WHITE : Color.BLACK;
    squares.draw(scene);
    near.draw(nearColor, scene);
    far.draw(reverseColor(nearColor), scene);
    boxRow.hidden = !draft;
    if (draft) box.draw("box", scene, true);
  }

  function select(place: Place | undefined): void {
    selected = place;
    draw();
  }

  function startAfresh(): void {
    promotion?.remove();
    select(undefined);
  }

  listenForGestures(element, { get: () => selected, set: select }, handling);
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !element.isConnected) return;
    if (promotion?.isConnected) promotion.click();
    else select(undefined);
  });

  const renderPosition = whenChanged(
    () => [store.record.current, store.draft, store.game, store.settings],
    startAfresh,
  );
  const arrowMoves = (): Move[] => (store.settings.arrows ? suggestedMoves(store) : []);
  const renderArrows = whenChanged(
    () => [store.settings, store.record.current, String(arrowMoves().map((move) => move.usi))],
    () => fill(arrows, drawArrows(arrowMoves(), store.settings)),
  );
  return { element, render: () => [renderPosition, renderArrows, bar.render].forEach((render) => render()) };
}
