// The jobs that search in the worker's own process. They have no clock and no engine, only a network.
import { type Analysis, type AnalysisRequest, BOOK_ANALYSIS } from "../../book/dig.ts";
import { HANDCRAFTED } from "../../../wasm/network/load.ts";
import { MAX_DEPTH } from "../../../shogi/score.ts";
import { OPTIONS } from "../../../engine/options.ts";
import type { StoredGame } from "../../train/data/game.ts";
import type { Evaluation } from "../../kit/evaluation.ts";
import type { PlaySettings } from "../../train/selfplay/play-game.ts";
import { SELFPLAY_JOB, type SelfplayInput } from "../../train/selfplay/selfplay.ts";
import type { JobKind } from "../../kit/job.ts";
import { listOf, oneOf, optional, record, type Shape, share, text, whole } from "./shape.ts";
import { GAME_LINE, HASH, SFEN, type Travel } from "./travel.ts";

const EVALUATION = record<Evaluation>({ evalDir: text(), fvScale: whole(1, OPTIONS.fvScale.max) });
const NODES = optional(whole(1));
const DEPTH = optional(whole(1, MAX_DEPTH));
const MOVE = whole(0, 0xffff);
const SCORE = whole(-0x8000, 0x7fff);

function namesFile({ evalDir }: Evaluation): boolean {
  return evalDir !== "" && evalDir !== HANDCRAFTED;
}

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
      namesFile(job.evaluation) ? withEvalDir(job, nameNetwork(job.evaluation.evalDir)) : job,
    async unpack(packed, site) {
      const job = input(packed, kind.name);
      if (!namesFile(job.evaluation)) return job;
      return withEvalDir(job, await site.fetchNetwork(HASH(job.evaluation.evalDir, "the network")));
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
      randomRate: share,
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
