import { openRunner, QUEUE_OPTION } from "../flags/runner.ts";
import { Board } from "../../wasm/board.ts";
import { withPlace } from "../../base/errors.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { packSfen } from "../../shogi/packed-sfen.ts";
import { parseSfen } from "../../shogi/sfen.ts";
import { loadCore } from "../../node/platform.ts";
import { readPositionFile } from "../../node/position-file.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import { loadEvaluation } from "../../tools/kit/evaluation.ts";
import { selfplay, SELFPLAY_JOB } from "../../tools/train/selfplay/selfplay.ts";
import { defineCommand, oneText, print, wholeNumber } from "../command.ts";
import { realNumber, SEARCH_OPTIONS, SEED_OPTION } from "../flags/training.ts";

const DEFAULT_NODES = 5000;

function readOpenings(path: string, board: Board): GameLine[] {
  const openings = readPositionFile(path, board);
  for (const { sfen, lineNumber } of openings) withPlace(`${path}:${lineNumber}`, () => packSfen(parseSfen(sfen)));
  return openings;
}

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
      openings: { describe: "Files of start positions, one on each line", type: "string", array: true },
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
    const core = loadCore();
    const board = new Board(core);
    const openings = (args.openings ?? []).flatMap((path) => readOpenings(path, board));
    const evaluation = { evalDir: args.eval ?? "", fvScale: args.fvScale };
    // A bad network is reported before the file is made.
    loadEvaluation(core, evaluation)?.dispose();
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
