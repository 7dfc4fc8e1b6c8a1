import type { Argv } from "yargs";
import { isSameFile } from "../../node/files.ts";
import { withOutput } from "../../node/output.ts";
import { loadCore } from "../../node/platform.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { localRunner } from "../../tools/kit/local-runner.ts";
import { DATA_FILES, formatOfName } from "../../tools/train/data/output-file.ts";
import { withoutFolders } from "../../tools/train/data/played-games.ts";
import { convert, dropDuplicates, relabel, RELABEL_JOB, type Rewrite } from "../../tools/train/data/rewrite.ts";
import { shuffle } from "../../tools/train/data/shuffle.ts";
import { type DataStats, gatherStats } from "../../tools/train/data/stats.ts";
import { Board } from "../../wasm/board.ts";
import { MEGABYTE } from "../../wasm/heap.ts";
import { defineCommand, print } from "../command.ts";
import { evaluationOf, SEARCH_OPTIONS, SEED_OPTION } from "../flags/search.ts";
import { oneText, OVERWRITE_OPTION, toggle, wholeNumber } from "../flags/values.ts";

const MEMORY_OPTION = { ...wholeNumber("--memory", "About how many MB to use", 1, 65536), default: 1024 };

function withFiles(parser: Argv, describe = "Game files or .psv files") {
  return parser.positional("files", {
    describe,
    type: "string",
    array: true,
    demandOption: true,
  });
}

function withFilesAndOut(parser: Argv) {
  return withFiles(parser, "Game files, .psv files, match files, game records, or folders of the last two").options({
    out: { ...oneText("The file to write: a .games, .psv or .bin"), demandOption: true },
    ...OVERWRITE_OPTION,
  });
}

async function withProgress<T>(work: (onProgress: (positions: number) => void) => T | Promise<T>): Promise<T> {
  const progress = new ProgressLine();
  try {
    return await work((positions) => progress.update(`${positions} positions`));
  } finally {
    progress.clear();
  }
}

async function write(
  { files, out, overwrite }: { files: string[]; out: string; overwrite: boolean },
  tool: (job: Rewrite) => Promise<number>,
): Promise<void> {
  const board = new Board(loadCore());
  const inputs = await withoutFolders(files);
  const kind = DATA_FILES[formatOfName(out)];
  const isAsked = overwrite || files.some((file) => isSameFile(file, out));
  const positions = await withOutput(out, isAsked ? undefined : kind, () =>
    withProgress((onProgress) => tool({ board, inputs, out, onProgress })),
  );
  print(`wrote ${positions} positions to ${out}`);
}

function formatStats({
  games,
  positions,
  results,
  inCheck,
  mateScores,
  meanCentipawns,
  bytes,
  cutOffBytes,
}: DataStats): string[] {
  return [
    `games        ${games}`,
    `positions    ${positions}`,
    `results      Black ${results.black}, White ${results.white}, drawn ${results.draw}`,
    `in check     ${inCheck}`,
    `mate scores  ${mateScores}`,
    `mean |score| ${meanCentipawns} cp`,
    `bytes        ${bytes}${cutOffBytes > 0 ? `, of which ${cutOffBytes} are a game that was cut off` : ""}`,
  ];
}

const stats = defineCommand({
  command: "stats <files..>",
  describe: "Count and check the games and positions",
  builder: (parser) => withFiles(parser).options({ json: toggle("Print one JSON object") }),
  async handler({ files, json }) {
    const found = await withProgress((onProgress) => gatherStats(new Board(loadCore()), files, onProgress));
    print(...(json ? [JSON.stringify(found)] : formatStats(found)));
  },
});

const convertFiles = defineCommand({
  command: "convert <files..>",
  describe: "Join files, and turn games, records and matches into a game file or a .psv",
  builder: withFilesAndOut,
  handler: (args) => write(args, convert),
});

const shuffleFiles = defineCommand({
  command: "shuffle <files..>",
  describe: "Shuffle positions into a .psv, or whole games into a game file",
  builder: (parser) => withFilesAndOut(parser).options({ seed: SEED_OPTION, memory: MEMORY_OPTION }),
  handler: (args) => write(args, (job) => shuffle(job, args.seed, args.memory * MEGABYTE)),
});

const dedupe = defineCommand({
  command: "dedupe <files..>",
  describe: "Keep only the first occurrence of each position",
  builder: (parser) => withFilesAndOut(parser).options({ memory: MEMORY_OPTION }),
  handler: (args) => write(args, (job) => dropDuplicates(job, args.memory * MEGABYTE)),
});

const relabelFiles = defineCommand({
  command: "relabel <files..>",
  describe: "Replace the scores by a search's, or without --nodes and --depth by static values",
  builder: (parser) =>
    withFilesAndOut(parser).options({
      ...SEARCH_OPTIONS,
      all: toggle("Also score the moves that have no score, such as those of people's games"),
    }),
  async handler(args) {
    const labeller = { evaluation: evaluationOf(args), nodes: args.nodes, depth: args.depth };
    const runner = localRunner(RELABEL_JOB, args.concurrency);
    await write(args, (job) => relabel({ ...job, scoresAll: args.all }, labeller, runner)).finally(() =>
      runner.close(),
    );
  },
});

export default defineCommand({
  command: "data",
  describe: "Inspect, convert, shuffle, deduplicate and relabel training data",
  builder: (parser) =>
    parser
      .command(stats)
      .command(convertFiles)
      .command(shuffleFiles)
      .command(dedupe)
      .command(relabelFiles)
      .demandCommand(1, "name a tool: stats, convert, shuffle, dedupe or relabel"),
  handler: () => undefined,
});
