// What the engine can be asked to do, in order of priority.
import { type ImmutableNode, SpecialMoveType } from "tsshogi";
import type { Engine, SearchProgress } from "../../src/library/shared/types.ts";
import { endGame, type Game, playInGame } from "../model/game.ts";
import { followsFoul, gameLineTo, positionNode, positionOf } from "../model/nodes.ts";
import type { Store } from "../model/store.ts";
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
      if (bestMove === "resign") endGame(store, SpecialMoveType.RESIGN);
      else if (bestMove === "win") endGame(store, SpecialMoveType.ENTERING_OF_KING);
      else playInGame(store, positionOf(game.tip).createMoveByUSI(bestMove)!);
    },
  };
}

function mateJob(store: Store, search: { node: ImmutableNode }): Job {
  const { node } = search;
  return {
    key: [search],
    async run(engine, signal) {
      const result = await engine.solveMate({ position: node.sfen, moveTime: MATE_SECONDS * 1000, signal });
      if (signal.aborted) return;
      store.mateSearch = { node, result };
      store.redraw();
    },
  };
}

function analysisJob(store: Store, node: ImmutableNode): Job {
  const { lines, threads, hash } = store.settings;
  return {
    key: [node, lines, threads, hash],
    async run(engine, signal) {
      const onProgress = (progress: SearchProgress): void => {
        if (signal.aborted) return;
        store.analysis = { node, progress };
        store.redraw();
      };
      onProgress(await engine.search({ position: gameLineTo(node), multiPv: lines, signal, onProgress }));
    },
  };
}

export function wantedJob(store: Store): Job | undefined {
  const { draft, game, review, mateSearch, settings } = store;
  const node = positionNode(store.record.current);
  if (draft) return undefined;
  if (game) return game.tip.nextColor === game.human ? undefined : replyJob(store, game);
  if (mateSearch?.node === node && !mateSearch.result) return mateJob(store, mateSearch);
  if (review) return reviewJob(store, review);
  // Endless analysis in a tab that nobody sees would only drain the battery.
  return settings.analysing && !document.hidden && !followsFoul(node) ? analysisJob(store, node) : undefined;
}
