import { useState } from "preact/hooks";
import { SpecialMoveType } from "tsshogi";
import { Button, IconButton, Panel, type PanelPlace } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { startReview } from "../engine/review.ts";
import { askForHint, canDeclare, endGame, resumeGame, takeBack, takeBackTarget } from "../model/game.ts";
import { suggestedStep } from "../model/ladder.ts";
import { BROWSING, type Game, type Playing } from "../model/mode.ts";
import { goToNode } from "../model/record-actions.ts";
import type { Store } from "../model/store.ts";
import { reviewable, reviewedPart } from "../model/stored-analysis.ts";
import { entries } from "../storage/catalogue.ts";
import { text } from "../text/language.ts";
import { lineNames } from "../text/move-names.ts";
import { confirmFirst } from "../controls/confirm.tsx";
import { engineDelay } from "./analysis.tsx";

function statusOf(store: Store, { game, hint }: Playing): string {
  if (game.tip.nextColor !== game.human || hint === "wanted") return engineDelay(store) ?? text.thinking;
  if (!hint) return text.yourMove;
  return `${text.sparring.hint}: ${hint.move === "win" ? text.declare : lineNames(game.tip, [hint.move], store.settings.value)[0]}`;
}

function askToResign(store: Store, { tip }: Game): void {
  confirmFirst(text.resign, text.sparring.resignQuestion, () => {
    // The flag may have fallen meanwhile.
    const game = store.during("playing")?.game;
    if (game?.tip === tip) endGame(store, game, SpecialMoveType.RESIGN);
  });
}

export function GamePanel({ playing, ...place }: { playing: Playing } & PanelPlace) {
  const store = useStore();
  const { game } = playing;
  const isHumansTurn = game.tip.nextColor === game.human;
  return (
    <Panel name="game" title={text.playTitle} {...place}>
      <p class="turn" role="status">
        {statusOf(store, playing)}
      </p>
      <div class="row">
        <Button class="plain" disabled={!takeBackTarget(game)} onClick={() => takeBack(store, game)}>
          {text.takeBack}
        </Button>
        <Button class="plain" disabled={!isHumansTurn} onClick={() => askForHint(store, game)}>
          {text.sparring.hint}
        </Button>
        {/* In a record, it is always the side to move that resigns. */}
        <Button class="plain" disabled={!isHumansTurn} onClick={() => askToResign(store, game)}>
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

export function resultText({ ending, outcome }: Game): string {
  if (!ending || !outcome) return text.sparring.suspended;
  const isPerpetual = ending === SpecialMoveType.FOUL_WIN || ending === SpecialMoveType.FOUL_LOSE;
  if (isPerpetual) return outcome === "win" ? text.sparring.enginePerpetual : text.sparring.ownPerpetual;
  return `${text.endings[ending]} — ${text.sparring.outcomes[outcome]}`;
}

/** A game that was left, or is over. `onReview` brings the graph to the front. */
export function StoppedGame({ game, onReview }: { game: Game; onReview(): void }) {
  const store = useStore();
  const [closed, close] = useState<Game>();
  if (closed === game) return null;
  const next = game.outcome && suggestedStep(entries.value);

  function review(): void {
    const { record } = store;
    record.resetAllBranchSelection();
    const nodes = reviewable(record.moves);
    if (reviewedPart(nodes).length < nodes.length) store.changeBrowsing({ review: startReview(record) });
    close(game);
    onReview();
  }

  return (
    <section class="panel stopped-game">
      <header>
        <h2 aria-live="polite">{resultText(game)}</h2>
        <IconButton icon="close" label={text.close} onClick={() => close(game)} />
      </header>
      <div class="row">
        <Button class="primary" onClick={game.outcome ? review : () => resumeGame(store, game)}>
          {game.outcome ? text.sparring.review : text.sparring.resume}
        </Button>
        {game.outcome === "loss" && takeBackTarget(game) && (
          <Button class="plain" onClick={() => takeBack(store, game)}>
            {text.takeBack}
          </Button>
        )}
        {next && <span class="faint">{text.sparring.suggestion(text.sparring.stepName(next))}</span>}
      </div>
    </section>
  );
}
