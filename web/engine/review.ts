// The analysis of the line in view.
import type { Record as GameRecord } from "tsshogi";
import { analyzeGame } from "../../src/review/analyze-game.ts";
import type { Evaluation } from "../../src/review/types.ts";
import type { Review } from "../model/mode.ts";
import { gameLineTo } from "../model/nodes.ts";
import type { Store } from "../model/store.ts";
import { reviewable, reviewedPart } from "../model/stored-analysis.ts";
import type { Job } from "./jobs.ts";

/** It goes on from where an earlier one stopped, or starts over if that one finished. */
export function startReview(record: GameRecord): Review {
  const nodes = reviewable(record.moves);
  return { nodes, done: reviewedPart(nodes).length % nodes.length };
}

export function reviewJob(store: Store, review: Review): Job {
  const { nodes } = review;
  const { reviewSeconds } = store.settings.value;
  return {
    key: [review, reviewSeconds],
    async run(engine, signal) {
      await analyzeGame(gameLineTo(nodes.at(-1)!), engine.search, {
        moveTime: reviewSeconds * 1000,
        solveMate: engine.solveMate,
        earlier: reviewedPart(nodes).slice(0, review.done),
        signal,
        onPosition(position, moveReview) {
          nodes[review.done++]!.customData = { position, review: moveReview } satisfies Evaluation;
          if (review.done === nodes.length) store.changeBrowsing({ review: undefined });
          store.recordChanged();
        },
      });
    },
  };
}
