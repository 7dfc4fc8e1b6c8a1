import { withOutput } from "../../node/output.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { replaceFile } from "../../node/safe-write.ts";
import { formatGameLine } from "../../shogi/game-line.ts";
import { HANDICAPS } from "../../shogi/handicaps.ts";
import { DEFAULT_RULES } from "../../shogi/rules.ts";
import { START_SFEN } from "../../shogi/sfen.ts";
import { readOpenings } from "../../tools/arena/openings.ts";
import { localRunner } from "../../tools/kit/local-runner.ts";
import { makeOpenings, OPENING_JOB, OPENINGS_FILE, SIGNATURE } from "../../tools/openings/openings.ts";
import { defineCommand, print } from "../command.ts";
import { GAME_FLAGS } from "../flags/game.ts";
import { EVAL_OPTIONS, evaluationOf, SEARCH_OPTIONS, SEED_OPTION } from "../flags/search.ts";
import { oneText, OVERWRITE_OPTION, wholeNumber } from "../flags/values.ts";

export default defineCommand({
  command: "openings",
  describe: "Make a varied, balanced set of start positions for matches",
  builder: (parser) =>
    parser.options({
      out: oneText("The file to write [default: standard output]"),
      count: { ...wholeNumber("--count", "How many openings", 1, 1_000_000), default: 1000 },
      plies: { ...wholeNumber("--plies", "Moves in each", 1, 200), default: 16 },
      nodes: {
        ...wholeNumber("--nodes", "Nodes to judge an opening by; each move gets a tenth", 100),
        default: 40_000,
      },
      balance: { ...wholeNumber("--balance", "The largest lead for either side, in centipawns", 0), default: 150 },
      from: { ...oneText("A file of positions to go on from, in turn"), conflicts: "handicap" },
      handicap: GAME_FLAGS.handicap,
      seed: SEED_OPTION,
      ...EVAL_OPTIONS,
      concurrency: SEARCH_OPTIONS.concurrency,
      ...OVERWRITE_OPTION,
    }),
  async handler(args) {
    const { out, count, plies, nodes, balance, seed, from, handicap } = args;
    const sfen = handicap ? HANDICAPS[handicap] : START_SFEN;
    const starts = from === undefined ? [{ sfen, moves: [] }] : readOpenings(from, DEFAULT_RULES);
    const settings = { count, plies, nodes, balance, seed };
    const plan = { ...settings, starts, keepsLevel: (from ?? handicap) !== undefined, evaluation: evaluationOf(args) };

    async function makeLines(): Promise<string[]> {
      const runner = localRunner(OPENING_JOB, args.concurrency);
      const progress = new ProgressLine();
      try {
        const openings = await makeOpenings(plan, runner, (found) => progress.update(`${found} of ${count} openings`));
        return openings.map(formatGameLine);
      } finally {
        progress.clear();
        await runner.close();
      }
    }
    if (out === undefined) return print((await makeLines()).join("\n"));
    await withOutput(out, args.overwrite ? undefined : OPENINGS_FILE, async () => {
      const flags = Object.entries(settings).map(([name, value]) => ` --${name} ${value}`);
      replaceFile(out, `${[SIGNATURE + flags.join(""), ...(await makeLines())].join("\n")}\n`);
    });
    print(`wrote ${count} openings to ${out}`);
  },
});
