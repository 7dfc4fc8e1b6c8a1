// What the engine can be asked to do, in order of priority.
import type { ImmutableNode } from "tsshogi";
import type { Engine, SearchProgress } from "../../src/library/shared/types.ts";
import { MATE_NODES } from "../../src/review/examiner.ts";
import { MateFinder } from "../../src/review/mates.ts";
import { resultOf, shownMateSearch } from "../model/evaluation.ts";
import type { Browsing } from "../model/mode.ts";
import { gameLineTo, positionNode, positionOf } from "../model/nodes.ts";
import type { Store } from "../model/store.ts";
import { backgroundJob } from "./background.ts";
import { lookUpBook } from "./book.ts";
import { mateJob, solvingJob } from "./mate.ts";
import { chosenNetwork } from "./network.ts";
import { hintJob, replyJob } from "./play.ts";
import { judgeJob } from "./practice.ts";
import { reviewJob } from "./review.ts";

export interface Job {
  /** The job goes on for as long as each of these stays the same. */
  key: unknown[];
  run(engine: Engine, signal: AbortSignal): Promise<void>;
}

function analysisJob(store: Store, node: ImmutableNode): Job {
  const { lines, threads, hash } = store.settings.value;
  return {
    key: [node, lines, threads, hash, chosenNetwork.value],
    async run(engine, signal) {
      lookUpBook(engine, node, signal);
      const threat = await new MateFinder(engine.solveMate, MATE_NODES, signal).threat(positionOf(node));
      const onProgress = (progress: SearchProgress): void => {
        if (!signal.aborted) store.analysis.value = { node, threat, progress };
      };
      onProgress(await engine.search({ position: gameLineTo(node), multiPv: lines, signal, onProgress }));
    },
  };
}

function browsingJob(store: Store, { review }: Browsing): Job | undefined {
  const mateSearch = shownMateSearch(store);
  if (mateSearch?.run) return mateJob(store, mateSearch);
  if (review) return reviewJob(store, review);
  // Endless analysis that nobody sees would only drain the battery.
  const isWatched = store.settings.value.analysing && !document.hidden && store.view.value === "board";
  return isWatched && !resultOf(store.record) ? analysisJob(store, positionNode(store.record.current)) : undefined;
}

export function wantedJob(store: Store): Job | undefined {
  const mode = store.mode.value;
  const background = store.settings.value.analysesGames ? backgroundJob() : undefined;
  switch (mode.kind) {
    case "editing":
      return background;
    case "playing":
      if (mode.game.tip.nextColor !== mode.game.human) return replyJob(store, mode.game);
      if (mode.hint === "wanted") return hintJob(store, mode);
      // The stored games wait while the user plays, so that they take no time from the game.
      return store.view.value === "board" ? undefined : background;
    case "practising":
      return mode.stage === "judging" ? judgeJob(store, mode) : background;
    case "solving":
      return solvingJob(store, mode) ?? background;
    case "browsing":
      return browsingJob(store, mode) ?? background;
  }
}
