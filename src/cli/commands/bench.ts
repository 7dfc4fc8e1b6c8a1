import { BENCH_DEPTH, runBench } from "../../engine/bench.ts";
import { Engine } from "../../engine/engine.ts";
import { OPTIONS } from "../../engine/options.ts";
import { resolveEvaluation } from "../../node/evaluation.ts";
import { loadCore, nodePlatform } from "../../node/platform.ts";
import { MAX_DEPTH } from "../../shogi/score.ts";
import { formatBenchRow, formatBenchTotals } from "../../usi/format.ts";
import { namesNetworkFile } from "../../wasm/network/load.ts";
import { defineCommand, print } from "../command.ts";
import { EVAL_OPTIONS, tell } from "../flags/search.ts";
import { toggle, wholeNumber } from "../flags/values.ts";

export default defineCommand({
  command: "bench",
  describe: "Search a fixed set of positions; on one thread the node count is the same on every run",
  builder: (parser) =>
    parser.options({
      depth: { ...wholeNumber("--depth", "Depth of each search", 1, MAX_DEPTH), default: BENCH_DEPTH },
      threads: { ...wholeNumber("--threads", "Search threads", 1, OPTIONS.threads.max), default: 1 },
      hash: { ...wholeNumber("--hash", "Hash table in MB", 1, OPTIONS.hash.max), default: 16 },
      ...EVAL_OPTIONS,
      build: {
        describe: "Which build of the core",
        choices: ["threaded", "single"] as const,
        default: "threaded" as const,
      },
      json: toggle("Print one JSON object"),
    }),
  async handler({ depth, threads, hash, eval: evalDir = "", build, json, ...flags }) {
    const { fvScale, evalShape = "" } = resolveEvaluation(evalDir, flags, tell);
    const platform = nodePlatform(loadCore(build));
    // In the engine, eval_options.txt would win over the flags.
    const readNetwork = async (at: string) => ({ ...(await platform.readNetwork(at)), evalOptions: undefined });
    const engine = new Engine({ ...platform, readNetwork });
    engine.onNotice = tell;
    const settings = { Threads: threads, USI_Hash: hash, EvalDir: evalDir, FV_SCALE: fvScale, EvalShape: evalShape };
    for (const [name, value] of Object.entries(settings)) engine.options.set(name, value);
    try {
      // The engine would play on without the network, and the figures would be for something else.
      if (namesNetworkFile(evalDir)) await engine.prepareOrThrow(["networkFailed"]);
      const report = await runBench(engine, { limits: { depth }, onRow: (row) => json || print(formatBenchRow(row)) });
      print(...(json ? [JSON.stringify({ depth, threads, hash, ...report })] : formatBenchTotals(report)));
    } finally {
      engine.close();
    }
  },
});
