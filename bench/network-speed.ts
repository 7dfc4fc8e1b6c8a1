// Nodes a second of CPU time with each network, in alternating turns: node dist/dev/network-speed.js NETWORK…
import { BENCH_POSITIONS } from "../src/engine/bench.ts";
import { loadEvaluation } from "../src/node/evaluation.ts";
import { loadCore } from "../src/node/platform.ts";
import { Board } from "../src/wasm/board.ts";
import { LocalSearch } from "../src/wasm/local-search.ts";

const NODES = 100_000;

const core = loadCore();
const board = new Board(core);
const subjects = process.argv.slice(2).map((evalDir) => {
  const search = new LocalSearch(core, 16, loadEvaluation(core, { evalDir, fvScale: 24 }));
  search.search(board, { nodes: NODES });
  return { evalDir, search, nodes: 0, microseconds: 0 };
});

for (const sfen of BENCH_POSITIONS) {
  for (const subject of subjects) {
    const before = process.cpuUsage();
    subject.nodes += subject.search.search(board.setSfen(sfen), { nodes: NODES }).nodes;
    const { user, system } = process.cpuUsage(before);
    subject.microseconds += user + system;
  }
}
for (const { evalDir, nodes, microseconds } of subjects)
  console.log(`${Math.round((nodes / microseconds) * 1e6)} nodes/s  ${evalDir}`);
