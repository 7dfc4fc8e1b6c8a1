// Times the core's inner operations over the bench positions: npm run bench [-- NETWORK]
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
} as const;
type Loop = (position: number, list: number, times: number, network: number) => void;

const core = new Core(
  new WebAssembly.Module(readFileSync(packagePath("dist", "dev", "kernels.wasm"))),
  createMemory(true),
);
const loops = core.exports as unknown as Record<(typeof LOOPS)[keyof typeof LOOPS], Loop>;
const { network } = loadNetwork(core, readNetworkFile(process.argv[2] ?? packagePath("eval", "tsubame.nnue")));
const boards = BENCH_POSITIONS.map((sfen) => new Board(core).setSfen(sfen)).filter((board) => !board.inCheck);
const list = core.heap.allocate(MOVE_LIST_BYTES);
core.exports.attachThread(new Workspace(core).view.block);

const bench = new Bench({ time: 300, warmupTime: 150, iterations: 10, warmupIterations: 5 });
for (const [name, loop] of Object.entries(LOOPS)) {
  bench.add(name, () => boards.forEach((board) => loops[loop](board.address, list, REPEATS, network.address)));
}
await bench.run();

console.log(`Median time of one operation, with the ${network.description} network:`);
for (const { name, result } of bench.tasks) {
  if (result.state !== "completed") throw new Error(`${name}: ${result.state}`);
  console.log(`${((result.latency.p50 * 1e6) / (REPEATS * boards.length)).toFixed(1).padStart(8)} ns  ${name}`);
}
