import { loadNetwork } from "../../wasm/network/load.ts";
import { MAX_DEPTH } from "../../shogi/score.ts";
import { BENCH_DEPTH, runBench } from "../../engine/bench.ts";
import { Engine } from "../../engine/engine.ts";
import { OPTIONS } from "../../engine/options.ts";
import { loadCore, nodePlatform, readNetworkFile } from "../../node/platform.ts";
import { formatBenchRow, formatBenchTotals } from "../../usi/format.ts";
import { defineCommand, oneText, print, wholeNumber } from "../command.ts";

export default defineCommand({
  command: "bench",
  describe: "Search a fixed set of positions; on one thread the node count is the same on every run",
  builder: (parser) =>
    parser.options({
      depth: { ...wholeNumber("--depth", "Depth of each search", 1, MAX_DEPTH), default: BENCH_DEPTH },
      threads: { ...wholeNumber("--threads", "Search threads", 1, OPTIONS.threads.max), default: 1 },
      hash: { ...wholeNumber("--hash", "Hash table in MB", 1, OPTIONS.hash.max), default: 16 },
      eval: oneText("A network file, or a folder with nn.bin"),
      "fv-scale": {
        ...wholeNumber("--fv-scale", "FV_SCALE for a YaneuraOu network", 1, OPTIONS.fvScale.max),
        default: OPTIONS.fvScale.default,
      },
      build: {
        describe: "Which build of the core",
        choices: ["threaded", "single"] as const,
        default: "threaded" as const,
      },
      json: { describe: "Print one JSON object", type: "boolean", default: false },
    }),
  async handler({ depth, threads, hash, eval: network, fvScale, build, json }) {
    const core = loadCore(build);
    // The engine would play on without the network, and the figures would be for something else.
    if (network) loadNetwork(core, readNetworkFile(network)).network.dispose();
    const engine = new Engine(nodePlatform(core));
    engine.onNotice = (text) => console.error(text);
    const settings = { Threads: threads, USI_Hash: hash, EvalDir: network ?? "", FV_SCALE: fvScale };
    for (const [name, value] of Object.entries(settings)) engine.options.set(name, value);
    try {
      const report = await runBench(engine, { limits: { depth }, onRow: (row) => json || print(formatBenchRow(row)) });
      print(...(json ? [JSON.stringify({ depth, threads, hash, ...report })] : formatBenchTotals(report)));
    } finally {
      engine.close();
    }
  },
});
