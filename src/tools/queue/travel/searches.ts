// The jobs that search in the worker's own process. They have no clock and no engine, only a network.
import * as v from "valibot";
import { OPTIONS } from "../../../engine/options.ts";
import type { Evaluation } from "../../../node/evaluation.ts";
import { MAX_DEPTH } from "../../../shogi/score.ts";
import { namesNetworkFile } from "../../../wasm/network/load.ts";
import { type Analysis, type AnalysisRequest, BOOK_ANALYSIS } from "../../book/dig.ts";
import type { JobKind } from "../../kit/job.ts";
import { checked, listOf, oneOf, real, record, type Shape, text, whole } from "../../kit/shape.ts";
import type { StoredGame } from "../../train/data/game.ts";
import type { PlaySettings } from "../../train/selfplay/play-game.ts";
import { SELFPLAY_JOB, type SelfplayInput } from "../../train/selfplay/selfplay.ts";
import { GAME_LINE, HASH, SFEN, type Travel } from "./travel.ts";

const EVALUATION = record<Evaluation>({
  evalDir: text(),
  fvScale: whole(1, OPTIONS.fvScale.max),
  evalShape: v.optional(text()),
});
const NODES = v.optional(whole(1));
const DEPTH = v.optional(whole(1, MAX_DEPTH));
const MOVE = whole(0, 0xffff);
const SCORE = whole(-0x8000, 0x7fff);

function withEvalDir<Input extends { evaluation: Evaluation }>(input: Input, evalDir: string): Input {
  return { ...input, evaluation: { ...input.evaluation, evalDir } };
}

/** On the way, `evalDir` holds the network's hash. */
function searchTravel<Input extends { evaluation: Evaluation }, Output>(
  kind: JobKind<Input, Output>,
  input: Shape<Input>,
  output: Shape<Output>,
): Travel<Input, Output> {
  return {
    kind,
    output,
    pack: (job, nameNetwork) =>
      namesNetworkFile(job.evaluation.evalDir) ? withEvalDir(job, nameNetwork(job.evaluation.evalDir)) : job,
    async unpack(packed, site) {
      const job = checked(input, packed, kind.name);
      if (!namesNetworkFile(job.evaluation.evalDir)) return job;
      return withEvalDir(job, await site.fetchNetwork(checked(HASH, job.evaluation.evalDir, "the network")));
    },
  };
}

export const SELFPLAY_TRAVEL = searchTravel(
  SELFPLAY_JOB,
  record<SelfplayInput>({
    evaluation: EVALUATION,
    play: record<PlaySettings>({
      nodes: NODES,
      depth: DEPTH,
      randomPlies: whole(),
      randomRate: real(0, 1),
      resignCentipawns: whole(),
      maxPlies: whole(1),
    }),
    seed: whole(),
    index: whole(),
    start: GAME_LINE,
  }),
  record<StoredGame>({ sfen: SFEN, moves: listOf(MOVE), scores: listOf(SCORE), result: oneOf([-1, 0, 1]) }),
);

export const BOOK_TRAVEL = searchTravel(
  BOOK_ANALYSIS,
  record<AnalysisRequest>({
    evaluation: EVALUATION,
    lineCount: whole(1, OPTIONS.multiPv.max),
    nodes: NODES,
    depth: DEPTH,
    sfen: SFEN,
  }),
  listOf(record<Analysis[number]>({ move: MOVE, value: SCORE })),
);
