import { SpecialMoveType } from "tsshogi";
import { Button, Panel, type PanelPlace } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { canDeclare, endGame, takeBack, takeBackTarget } from "../model/game.ts";
import { BROWSING, type Game } from "../model/mode.ts";
import { goToNode } from "../model/record-actions.ts";
import { text } from "../text/language.ts";
import { engineDelay } from "./analysis.tsx";

export function GamePanel({ game, ...place }: { game: Game } & PanelPlace) {
  const store = useStore();
  const isHumansTurn = game.tip.nextColor === game.human;
  return (
    <Panel name="game" title={text.playTitle} {...place}>
      <p class="turn" role="status">
        {isHumansTurn ? text.yourMove : (engineDelay(store) ?? text.thinking)}
      </p>
      <div class="row">
        <Button class="plain" disabled={!takeBackTarget(game)} onClick={() => takeBack(store, game)}>
          {text.takeBack}
        </Button>
        {/* In a record, it is always the side to move that resigns. */}
        <Button class="plain" disabled={!isHumansTurn} onClick={() => endGame(store, game, SpecialMoveType.RESIGN)}>
          {text.resign}
        </Button>
        <Button class="plain" onClick={() => (store.mode.value = BROWSING)}>
          {text.leaveGame}
        </Button>
        {store.record.current !== game.tip && (
          <Button class="primary" onClick={() => goToNode(store, game.tip)}>
            {text.backToGame}
          </Button>
        )}
        {canDeclare(game) && (
          <Button class="primary" onClick={() => endGame(store, game, SpecialMoveType.ENTERING_OF_KING)}>
            {text.declare}
          </Button>
        )}
      </div>
    </Panel>
  );
}
