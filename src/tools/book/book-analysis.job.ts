import type { JobHandler } from "../kit/job.ts";
import { isMateScore, toCentipawns } from "../../shogi/score.ts";
import { searchToolCache } from "../kit/searching.ts";
import type { Analysis, AnalysisRequest } from "./dig.ts";

/** Keeps every evaluation below the mates, which books count down from 32000. */
const MAX_CENTIPAWNS = 30000;

function bookValueOf(score: number): number {
  return isMateScore(score) ? score : Math.max(-MAX_CENTIPAWNS, Math.min(toCentipawns(score), MAX_CENTIPAWNS));
}

export default function createHandler(): JobHandler<AnalysisRequest, Analysis> {
  const toolsFor = searchToolCache();
  return {
    run({ sfen, evaluation, lineCount, nodes, depth }) {
      const { board, search } = toolsFor(evaluation, nodes);
      // The result must not depend on which jobs this thread did before.
      search.clear();
      const { lines } = search.search(board.setSfen(sfen), { lineCount, nodes, depth });
      return lines.map(({ moves, score }) => ({ move: moves[0]!, value: bookValueOf(score) }));
    },
  };
}
