// The analysis of a whole game.
import type { Record as GameRecord } from "tsshogi";
import { analyzeGame } from "../../src/review/analyze-game.ts";
import type { Evaluation } from "../model/evaluation.ts";
import type { Review } from "../model/mode.ts";
import { followsFoul, gameLineTo, positionNode } from "../model/nodes.ts";
import type { Store } from "../model/store.ts";
import type { Job } from "./jobs.ts";

/** Of the line in view, without its ending or a last illegal move. */
export function startReview(record: GameRecord): Review {
  const last = positionNode(record.moves.at(-1)!);
  return { nodes: record.moves.slice(0, last.ply + (followsFoul(last) ? 0 : 1)), done: 0 };
}

export function reviewJob(store: Store, review: Review): Job {
  const { nodes } = review;
  const { reviewSeconds } = store.settings.value;
  return {
    key: [review, reviewSeconds],
    async run(engine, signal) {
      review.done = 0;
      await analyzeGame(gameLineTo(nodes.at(-1)!), (request) => engine.search(request), {
        moveTime: reviewSeconds * 1000,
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
