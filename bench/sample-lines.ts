// Plays games on the sampler build, and writes the samples that bench/fit-tactics.ts needs:
// node scripts/build.js --with sampler && node dist/dev/sample-lines.js OUT GAMES PLIES [SEED]
import { appendFileSync, writeFileSync } from "node:fs";
import { seededRandom } from "../src/base/random.ts";
import { loadEvaluation } from "../src/node/evaluation.ts";
import { START_SFEN } from "../src/shogi/sfen.ts";
import { playGame } from "../src/tools/train/selfplay/play-game.ts";
import { Board } from "../src/wasm/board.ts";
import { type LocalLimits, LocalSearch } from "../src/wasm/local-search.ts";
import type { SearchOutcome } from "../src/wasm/searcher.ts";
import { LINE_SAMPLE_BYTES } from "./fit/line-samples.ts";
import { loadSampler, type SamplerExports } from "./fit/sampler.ts";

const PLAY = { nodes: 500, randomPlies: 12, randomRate: 0.01, resignCentipawns: 2400, maxPlies: 300 };
/** Many small searches, since the positions of one are much alike. */
const SAMPLED_NODES = 8000;
const SAMPLED_SHARE = 0.45;
/** Openings repeat, and hold few tactics. */
const OPENING_PLIES = 30;
const SAMPLED_SHARE_OF_OPENING = 0.15;

const [out = "", games = "0", plies = "1", seed = "1"] = process.argv.slice(2);
const core = loadSampler();
const buffer = core.heap.allocate(2 * SAMPLED_NODES * LINE_SAMPLE_BYTES);
const random = seededRandom(Number(seed));

class SampledSearch extends LocalSearch {
  override search(board: Board, limits: LocalLimits): SearchOutcome {
    if (random() >= (board.length < OPENING_PLIES ? SAMPLED_SHARE_OF_OPENING : SAMPLED_SHARE))
      return super.search(board, limits);
    const sampler = this.searcher.exports as unknown as SamplerExports;
    sampler.startLines(buffer, Number(plies));
    const outcome = super.search(board, { nodes: SAMPLED_NODES });
    appendFileSync(out, core.bytes.subarray(buffer, sampler.stopLines()));
    return outcome;
  }
}

const search = new SampledSearch(core, 8, loadEvaluation(core, { evalDir: "", fvScale: 24 }));
const board = new Board(core);
writeFileSync(out, "");
for (let game = 0; game < Number(games); game++) playGame(board, search, { sfen: START_SFEN, moves: [] }, PLAY, random);
