// The quiet positions of stored games, each with its tensions, the network's value, and what the game's searches made of it.
import { loadEvaluation } from "../../src/node/evaluation.ts";
import { loadCore } from "../../src/node/platform.ts";
import { readGames } from "../../src/tools/train/data/game-file.ts";
import { type StoredGame, UNSCORED } from "../../src/tools/train/data/game.ts";
import { lookAhead, VALUE_UNIT } from "../../src/tools/train/data/look-ahead.ts";
import { isQuiet } from "../../src/tools/train/data/quiet.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { sigmoid } from "./tiny-network.ts";

/** Both sides' fields in assembly/eval/tensions.ts. */
export const INPUTS = 60;

/** How much of a target comes from the next position's. Later searches know more, but also hold later mistakes. */
const LOOK_AHEAD = 0.8;
/** Beyond this the game is decided. */
const LARGEST_VALUE = 3500;

/** One game's. */
export interface Samples {
  /** INPUTS for each position. */
  inputs: Uint8Array;
  /** In VALUE_UNITs. */
  values: Float32Array;
  winRates: Float32Array;
}

export function* readSamples(paths: string[]): Generator<Samples> {
  const core = loadCore();
  const search = new LocalSearch(core, 1, loadEvaluation(core, { evalDir: "", fvScale: 24 }));
  const board = new Board(core);
  const inputsHere = (): Int16Array =>
    new Int16Array(core.memory.buffer, search.searcher.exports.tacticalInputs(board.address), INPUTS);

  function samplesOf(game: StoredGame): Samples {
    const targets = lookAhead(game.scores, LOOK_AHEAD);
    const [inputs, values, winRates]: [number[], number[], number[]] = [[], [], []];
    board.setSfen(game.sfen);
    game.moves.forEach((move, index) => {
      if (index > 0) board.push(game.moves[index - 1]!);
      if (game.scores[index] === UNSCORED || !isQuiet(board, move)) return;
      const value = search.evaluate(board);
      if (Math.abs(value) > LARGEST_VALUE) return;
      inputs.push(...inputsHere());
      values.push(value / VALUE_UNIT);
      winRates.push(sigmoid(targets[index]! / VALUE_UNIT));
    });
    return {
      inputs: Uint8Array.from(inputs),
      values: Float32Array.from(values),
      winRates: Float32Array.from(winRates),
    };
  }

  for (const path of paths) for (const game of readGames(path)) yield samplesOf(game);
}
