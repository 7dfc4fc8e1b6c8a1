import { Engine } from "../../engine/engine.ts";
import { solveMate } from "../../engine/mate.ts";
import { OPTIONS } from "../../engine/options.ts";
import { nodePlatform } from "../../node/platform.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { NOTATIONS } from "../../records/notation.ts";
import { toAnswer } from "../../tools/mate/answer.ts";
import { readProblems } from "../../tools/mate/problems.ts";
import { formatAnswer } from "../../tools/mate/text.ts";
import { defineCommand, print, warn } from "../command.ts";
import { duration, oneOf, oneText, toggle, wholeNumber } from "../flags/values.ts";

export default defineCommand({
  command: "mate <problem>",
  describe: "Solve a mate problem, or a file of them",
  builder: (parser) =>
    parser
      .positional("problem", {
        describe: "An SFEN in quotes, or a file of SFEN lines or game records",
        type: "string",
        demandOption: true,
      })
      .options({
        time: {
          ...duration("--time", "Time for each problem: 5000 (milliseconds), 5s, 10m or 1h", { min: 1 }),
          default: "60s",
        },
        nodes: wholeNumber("--nodes", "Nodes for each problem"),
        hash: { ...wholeNumber("--hash", "Megabytes of memory", OPTIONS.hash.min, OPTIONS.hash.max), default: 256 },
        level: { ...oneText("How far to shorten the line: None, UpperBound or MinLength"), default: "UpperBound" },
        "fill-hand": toggle("Give the defender all remaining pieces"),
        check: toggle("Report other mating moves along the line, and pieces left in hand"),
        "check-nodes": {
          ...wholeNumber("--check-nodes", "With --check, nodes for each other move"),
          default: 1_000_000,
        },
        notation: { ...oneOf("How to write moves", NOTATIONS), default: "usi" as const },
        json: toggle("Print one JSON object a line"),
      }),
  async handler({ problem, time, nodes, hash, level, fillHand, check, checkNodes, notation, json }) {
    const engine = new Engine(nodePlatform());
    const progress = new ProgressLine();
    try {
      engine.options.set(OPTIONS.hash.name, hash);
      engine.options.set(OPTIONS.postSearchLevel.name, level);
      const problems = readProblems(problem, engine.board, fillHand);
      await engine.prepare();
      const { megabytes } = engine.resources.table;
      if (megabytes < hash) warn(`warning: only ${megabytes} of ${hash} MB could be allocated`);

      const limits = {
        timeLimit: time,
        nodeLimit: nodes,
        ...(check && { check: { nodes: checkNodes }, withAlternatives: true }),
      };
      const tally = { mate: 0, nomate: 0, timeout: 0 };
      for (const [index, sfen] of problems.entries()) {
        const label = problems.length > 1 ? `${index + 1}: ` : "";
        engine.setPosition(sfen);
        const result = await solveMate(engine, limits, ({ moves, nodes }) =>
          progress.update(`${label}${nodes} nodes${moves.length > 0 ? `, mate in ${moves.length} so far` : ""}`),
        );
        progress.clear();
        const answer = toAnswer(engine.board, result, notation);
        print(json ? JSON.stringify(answer) : label + formatAnswer(answer).join("\n"));
        tally[answer.status]++;
      }
      if (!json && problems.length > 1)
        print(`${problems.length} problems: ${tally.mate} mate, ${tally.nomate} no mate, ${tally.timeout} not solved`);
    } finally {
      engine.close();
    }
  },
});
