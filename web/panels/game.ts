import { SpecialMoveType } from "tsshogi";
import { button, panel, row } from "../controls.ts";
import { html, type View, whenChanged } from "../dom.ts";
import { canDeclare, endGame, takeBack, takeBackTarget } from "../model/game.ts";
import { goToNode } from "../model/record-actions.ts";
import type { Store } from "../model/store.ts";
import { text } from "../text/language.ts";

export function createGamePanel(store: Store): View {
  function leave(): void {
    store.game = undefined;
    store.changed();
  }
  const turn = html("p", { class: "turn", role: "status" });
  const back = button(text.backToGame, () => goToNode(store, store.game!.tip), "primary");
  const declare = button(text.declare, () => endGame(store, SpecialMoveType.ENTERING_OF_KING), "primary");
  const retract = button(text.takeBack, () => takeBack(store), "plain");
  const resign = button(text.resign, () => endGame(store, SpecialMoveType.RESIGN), "plain");
  const actions = row(retract, resign, button(text.leaveGame, leave, "plain"), back, declare);

  function draw(): void {
    const { game, record } = store;
    if (!game) return;
    const isHumansTurn = game.tip.nextColor === game.human;
    turn.textContent = isHumansTurn ? text.yourMove : text.thinking;
    back.hidden = record.current === game.tip;
    declare.hidden = !canDeclare(game);
    retract.disabled = !takeBackTarget(game);
    // In a record, it is always the side to move that resigns.
    resign.disabled = !isHumansTurn;
  }
  return {
    element: panel("game", text.playTitle, [], turn, actions),
    render: whenChanged(() => [store.game, store.record.current], draw),
  };
}
