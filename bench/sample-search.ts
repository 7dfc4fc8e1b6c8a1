// Searches positions of stored games on the sampler build, and writes the samples that bench/fit-search.ts needs:
// node scripts/build.js --with sampler && node dist/dev/sample-search.js GAME_FILE OUT GAMES [FIRST_GAME]
import { appendFileSync, writeFileSync } from "node:fs";
import { seededRandom } from "../src/base/random.ts";
import { loadEvaluation } from "../src/node/evaluation.ts";
import { readGames } from "../src/tools/train/data/game-file.ts";
import { scoredPlies } from "../src/tools/train/data/positions.ts";
import { Board } from "../src/wasm/board.ts";
import { LocalSearch } from "../src/wasm/local-search.ts";
import { loadSampler, type SamplerExports } from "./fit/sampler.ts";
import { SAMPLE_WORDS } from "./fit/search-samples.ts";

const NODES = 150_000;
/** Successive ones, so that the histories and the table are as warm as in a game. */
const PLIES_PER_GAME = 3;
const EARLIEST_PLY = 20;
const DECIDED_SCORE = 1500;

const [gameFile = "", out = "", count = "0", firstGame = "0"] = process.argv.slice(2);
const core = loadSampler();
const search = new LocalSearch(core, 16, loadEvaluation(core, { evalDir: "", fvScale: 24 }));
const sampler = search.searcher.exports as unknown as SamplerExports;
const buffer = core.heap.allocate(2 * NODES * SAMPLE_WORDS * 2);
const board = new Board(core);
const random = seededRandom(1);

writeFileSync(out, "");
for (const game of [...readGames(gameFile)].slice(Number(firstGame), Number(firstGame) + Number(count))) {
  const undecided = game.scores.findLastIndex((score) => Math.abs(score) < DECIDED_SCORE);
  const first = EARLIEST_PLY + Math.floor(random() * Math.max(0, undecided - EARLIEST_PLY));
  search.clear();
  for (const plies = scoredPlies(board, game, gameFile, first, first + PLIES_PER_GAME); !plies.next().done;) {
    sampler.startSamples(buffer);
    search.search(board, { nodes: NODES });
    appendFileSync(out, core.bytes.subarray(buffer, sampler.stopSamples()));
  }
}
