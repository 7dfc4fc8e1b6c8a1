// Times the core's inner operations over the bench positions: npm run bench [-- NETWORK]
// With an SFNN it also times an evaluation with the biases shifted, since trained networks are sparser than random ones.
import { readFileSync } from "node:fs";
import { Bench } from "tinybench";
import { Board, MOVE_LIST_BYTES } from "../src/wasm/board.ts";
import { Core, createMemory } from "../src/wasm/core.ts";
import { loadNetwork } from "../src/wasm/network/load.ts";
import { Workspace } from "../src/wasm/workspace.ts";
import { BENCH_POSITIONS } from "../src/engine/bench.ts";
import { packagePath } from "../src/node/paths.ts";
import { readNetworkFile } from "../src/node/platform.ts";

const REPEATS = 500;
const LOOPS = {
  "generate legal moves": "repeatLegalMoves",
  "generate captures": "repeatCaptures",
  "generate checks": "repeatChecks",
  "make and unmake a move": "repeatMakeMove",
  "static exchange": "repeatExchange",
  "mate in one": "repeatMateInOne",
  "make a move and update both accumulators": "repeatAccumulatorUpdate",
  "refresh one accumulator": "repeatAccumulatorRefresh",
  "layers after the accumulators": "repeatLayers",
  "make a move and evaluate": "repeatEvaluation",
} as const;
const NON_ZERO_SHARES = [0.1, 0.25, 0.5];
type Loop = (position: number, list: number, times: number, network: number) => void;

const core = new Core(
  new WebAssembly.Module(readFileSync(packagePath("dist", "dev", "kernels.wasm"))),
  createMemory(true),
);
const loops = core.exports as unknown as Record<(typeof LOOPS)[keyof typeof LOOPS], Loop> & {
  shareOfNonZeroProducts(position: number, scratch: number, network: number): number;
};
const { network } = loadNetwork(core, readNetworkFile(process.argv[2] ?? packagePath("eval", "tsubame.nnue")));
const boards = BENCH_POSITIONS.map((sfen) => new Board(core).setSfen(sfen)).filter((board) => !board.inCheck);
const list = core.heap.allocate(MOVE_LIST_BYTES);
core.exports.attachThread(new Workspace(core).view.block);

/** Shifts all of the transformer's biases until about `share` of the products are not zero. */
function thinOut(share: number): void {
  const biases = new Int16Array(core.memory.buffer, network.field("biases"), network.field("width"));
  const scratch = core.heap.allocate(biases.byteLength + 256);
  for (let step = 256; step >= 1; step /= 2) {
    const shares = boards.map((board) => loops.shareOfNonZeroProducts(board.address, scratch, network.address));
    const shift = shares.reduce((sum, each) => sum + each) / shares.length > share ? -step : step;
    biases.forEach((bias, index) => (biases[index] = bias + shift));
  }
}

const runOnAll = (loop: Loop) => () => boards.forEach((board) => loop(board.address, list, REPEATS, network.address));
const bench = new Bench({ time: 300, warmupTime: 150, iterations: 10, warmupIterations: 5 });
for (const [name, loop] of Object.entries(LOOPS)) {
  bench.add(name, runOnAll(loops[loop]));
}
for (const share of network.description.startsWith("SFNN") ? NON_ZERO_SHARES : []) {
  const name = `make a move and evaluate, with ${100 * share}% non-zero products`;
  bench.add(name, runOnAll(loops.repeatEvaluation), { beforeAll: () => thinOut(share) });
}
await bench.run();

console.log(`Median time of one operation, with the ${network.description} network:`);
for (const { name, result } of bench.tasks) {
  if (result.state !== "completed") throw new Error(`${name}: ${result.state}`);
  console.log(`${((result.latency.p50 * 1e6) / (REPEATS * boards.length)).toFixed(1).padStart(8)} ns  ${name}`);
}
