// What the engine can be asked to do, in order of priority.
import { type ImmutableNode, SpecialMoveType } from "tsshogi";
import type { Engine, SearchProgress } from "../../src/library/shared/types.ts";
import { shownMateSearch } from "../model/evaluation.ts";
import { endGame, playInGame } from "../model/game.ts";
import type { Game, MateSearch } from "../model/mode.ts";
import { followsFoul, gameLineTo, positionNode, positionOf } from "../model/nodes.ts";
import type { Store } from "../model/store.ts";
import { chosenNetwork } from "./network.ts";
import { reviewJob } from "./review.ts";

export interface Job {
  /** The job goes on for as long as each of these stays the same. */
  key: unknown[];
  run(engine: Engine, signal: AbortSignal): Promise<void>;
}

/** A reply that came at once would hide the player's own move. */
const SHORTEST_REPLY_MS = 400;
export const MATE_SECONDS = 60;

function replyJob(store: Store, game: Game): Job {
  return {
    key: [game],
    async run(engine, signal) {
      const [{ bestMove }] = await Promise.all([
        engine.search({
          position: gameLineTo(game.tip),
          clock: { byoyomi: game.seconds * 1000 },
          options: { SkillLevel: game.level },
          signal,
        }),
        new Promise((resolve) => setTimeout(resolve, SHORTEST_REPLY_MS)),
      ]);
      if (signal.aborted) return;
      if (bestMove === "resign") endGame(store, game, SpecialMoveType.RESIGN);
      else if (bestMove === "win") endGame(store, game, SpecialMoveType.ENTERING_OF_KING);
      else playInGame(store, game, positionOf(game.tip).createMoveByUSI(bestMove)!);
    },
  };
}

function mateJob(store: Store, search: MateSearch): Job {
  const { node } = search;
  return {
    key: [search],
    async run(engine, signal) {
      const result = await engine.solveMate({ position: node.sfen, moveTime: MATE_SECONDS * 1000, signal });
      if (!signal.aborted) store.changeBrowsing({ mateSearch: { node, result } });
    },
  };
}

function analysisJob(store: Store, node: ImmutableNode): Job {
  const { lines, threads, hash } = store.settings.value;
  return {
    key: [node, lines, threads, hash, chosenNetwork.value],
    async run(engine, signal) {
      const onProgress = (progress: SearchProgress): void => {
        if (!signal.aborted) store.analysis.value = { node, progress };
      };
      onProgress(await engine.search({ position: gameLineTo(node), multiPv: lines, signal, onProgress }));
    },
  };
}

export function wantedJob(store: Store): Job | undefined {
  const mode = store.mode.value;
  if (mode.kind === "editing") return undefined;
  if (mode.kind === "playing")
    return mode.game.tip.nextColor === mode.game.human ? undefined : replyJob(store, mode.game);
  const mateSearch = shownMateSearch(store);
  if (mateSearch && !mateSearch.result) return mateJob(store, mateSearch);
  if (mode.review) return reviewJob(store, mode.review);
  const node = positionNode(store.record.current);
  // Endless analysis in a tab that nobody sees would only drain the battery.
  return store.settings.value.analysing && !document.hidden && !followsFoul(node)
    ? analysisJob(store, node)
    : undefined;
}
