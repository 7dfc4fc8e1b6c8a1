// The engine as an opponent, and the clocks of the game.
import { effect } from "@preact/signals";
import { Color, SpecialMoveType } from "tsshogi";
import type { SearchRequest } from "../../src/library/shared/types.ts";
import { strengthOfStep } from "../../src/shogi/strategies.ts";
import { byoyomiOf, incrementOf, mainTime } from "../model/clock.ts";
import { endGame, isOutOfTime, playInGame } from "../model/game.ts";
import type { Game, Playing } from "../model/mode.ts";
import { gameLineTo, positionOf } from "../model/nodes.ts";
import { FULL_STEP } from "../model/settings.ts";
import type { Store } from "../model/store.ts";
import type { Job } from "./jobs.ts";
import { replyDelay } from "./practice.ts";
import { startUp } from "./start-up.ts";

/** Far more than a step needs. With no clock to watch, a step is as strong on a slow device as on a fast one. */
const STEP_NODES = 10_000_000;
const HINT_NODES = 200_000;
const FLAG_CHECK_MS = 100;

function limitsOf(game: Game): SearchRequest {
  const { step, clock, seconds } = game;
  if (step < FULL_STEP) return { nodes: STEP_NODES };
  if (!clock) return { clock: { byoyomi: seconds * 1000 } };
  const increment = incrementOf(clock);
  // USI's times leave out this move's increment, which here came with the last move.
  const [blackTime, whiteTime] = [Color.BLACK, Color.WHITE].map((color) => mainTime(game, clock, color) - increment);
  return {
    clock: { blackTime, whiteTime, blackIncrement: increment, whiteIncrement: increment, byoyomi: byoyomiOf(clock) },
  };
}

export function replyJob(store: Store, game: Game): Job {
  return {
    key: [game],
    async run(engine, signal) {
      const options = { Strength: strengthOfStep(game.step), Strategy: game.strategy };
      const [{ bestMove }] = await Promise.all([
        engine.search({ position: gameLineTo(game.tip), ...limitsOf(game), options, signal }),
        replyDelay(),
      ]);
      if (signal.aborted) return;
      if (bestMove === "resign") endGame(store, game, SpecialMoveType.RESIGN);
      else if (bestMove === "win") endGame(store, game, SpecialMoveType.ENTERING_OF_KING);
      else playInGame(store, game, positionOf(game.tip).createMoveByUSI(bestMove)!);
    },
  };
}

export function hintJob(store: Store, playing: Playing): Job {
  return {
    key: [playing],
    async run(engine, signal) {
      const { bestMove } = await engine.search({ position: gameLineTo(playing.game.tip), nodes: HINT_NODES, signal });
      if (!signal.aborted) store.mode.value = { ...playing, hint: { move: bestMove } };
    },
  };
}

export function connectClocks(store: Store): void {
  effect(() => {
    const game = store.during("playing")?.game;
    const isHumans = game?.tip.nextColor === game?.human;
    const isRunning = isHumans ? store.view.value === "board" : !startUp.value && !store.engineFailure.value;
    store.stopwatch.run(game !== undefined && isRunning);
    if (!game?.clock) return undefined;
    const timer = setInterval(
      () => isOutOfTime(store, game) && endGame(store, game, SpecialMoveType.TIMEOUT),
      FLAG_CHECK_MS,
    );
    return () => clearInterval(timer);
  });
}
