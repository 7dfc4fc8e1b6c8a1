import { lockOutput } from "../../node/output.ts";
import { openingsPath } from "../../node/paths.ts";
import { loadCore } from "../../node/platform.ts";
import { readPositionFile } from "../../node/position-file.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { packSfen } from "../../shogi/packed-sfen.ts";
import { selfplay, SELFPLAY_JOB } from "../../tools/train/selfplay/selfplay.ts";
import { Board } from "../../wasm/board.ts";
import { defineCommand, print } from "../command.ts";
import { openRunner, QUEUE_OPTION } from "../flags/runner.ts";
import { evaluationOf, SEARCH_OPTIONS, SEED_OPTION } from "../flags/search.ts";
import { oneText, realNumber, wholeNumber } from "../flags/values.ts";

const DEFAULT_NODES = 5000;

export default defineCommand({
  command: "selfplay",
  describe: "Play games against itself and store them for training; run it again to continue",
  builder: (parser) =>
    parser.options({
      out: { ...oneText("The game file to write or continue"), demandOption: true },
      games: { ...wholeNumber("--games", "Games that the file should hold"), demandOption: true },
      seed: SEED_OPTION,
      ...SEARCH_OPTIONS,
      ...QUEUE_OPTION,
      nodes: { ...SEARCH_OPTIONS.nodes, defaultDescription: `${DEFAULT_NODES} without --depth` },
      openings: { describe: "Files of start positions, one on each line, or `builtin`", type: "string", array: true },
      "handicap-rate": { ...realNumber("--handicap-rate", "Share of games that start from a handicap"), default: 0 },
      "random-plies": {
        ...wholeNumber("--random-plies", "Random moves at the start: from half this number up to it", 0, 1000),
        default: 8,
      },
      "random-rate": { ...realNumber("--random-rate", "Share of later moves that are random"), default: 0 },
      resign: { ...wholeNumber("--resign", "Lead in centipawns that ends a game; 0 for none", 0), default: 3000 },
      "max-plies": { ...wholeNumber("--max-plies", "Moves after which a game is drawn", 1, 5000), default: 320 },
    }),
  async handler(args) {
    const { out, games, seed, depth, handicapRate, randomPlies, randomRate, maxPlies } = args;
    await lockOutput(out);
    const core = loadCore();
    const board = new Board(core);
    const openings = (args.openings ?? []).flatMap((path) =>
      readPositionFile(openingsPath(path), board, () => packSfen(board.toSetup(0))),
    );
    const evaluation = evaluationOf(args);
    const nodes = args.nodes ?? (depth ? undefined : DEFAULT_NODES);
    const play = { nodes, depth, randomPlies, randomRate, resignCentipawns: args.resign, maxPlies };

    const runner = await openRunner(SELFPLAY_JOB, args);
    const progress = new ProgressLine();
    try {
      const options = { out, games, seed, evaluation, play, openings, handicapRate };
      const done = await selfplay(options, runner, (_, stored) => progress.update(`${stored} of ${games} games`));
      progress.clear();
      print(`${out} holds ${done.games} games, ${done.played} of them new`);
    } finally {
      await runner.close();
    }
  },
});
