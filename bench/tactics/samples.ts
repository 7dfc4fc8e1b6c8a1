// The quiet positions of stored games, each with its tensions, the network's value, and what the game's searches made of it.
import { loadEvaluation } from "../../src/node/evaluation.ts";
import { loadCore } from "../../src/node/platform.ts";
import { readGames } from "../../src/tools/train/data/game-file.ts";
import { type StoredGame, UNSCORED } from "../../src/tools/train/data/game.ts";
import { isQuiet } from "../../src/tools/train/data/quiet.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";

/** Both sides' fields in assembly/eval/tensions.ts. */
export const INPUTS = 60;
/** The value that wins 73% of games. */
export const VALUE_UNIT = 600;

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

export function sigmoid(value: number): number {
  return 1 / (1 + Math.exp(-value));
}

/** A random move has no score, and cuts the positions before it off from those after. */
function winRatesOf({ scores }: StoredGame): number[] {
  const rates = scores.map((score) => (score === UNSCORED ? NaN : sigmoid(score / VALUE_UNIT)));
  for (let index = rates.length - 2; index >= 0; index--)
    if (scores[index + 1] !== UNSCORED) rates[index]! += LOOK_AHEAD * (1 - rates[index + 1]! - rates[index]!);
  return rates;
}

export function* readSamples(paths: string[]): Generator<Samples> {
  const core = loadCore();
  const search = new LocalSearch(core, 1, loadEvaluation(core, { evalDir: "", fvScale: 24 }));
  const board = new Board(core);
  const inputsHere = (): Int16Array =>
    new Int16Array(core.memory.buffer, search.searcher.exports.tacticalInputs(board.address), INPUTS);

  function samplesOf(game: StoredGame): Samples {
    const rates = winRatesOf(game);
    const [inputs, values, winRates]: [number[], number[], number[]] = [[], [], []];
    board.setSfen(game.sfen);
    game.moves.forEach((move, index) => {
      if (index > 0) board.push(game.moves[index - 1]!);
      if (game.scores[index] === UNSCORED || !isQuiet(board, move)) return;
      const value = search.evaluate(board);
      if (Math.abs(value) > LARGEST_VALUE) return;
      inputs.push(...inputsHere());
      values.push(value / VALUE_UNIT);
      winRates.push(rates[index]!);
    });
    return {
      inputs: Uint8Array.from(inputs),
      values: Float32Array.from(values),
      winRates: Float32Array.from(winRates),
    };
  }

  for (const path of paths) for (const game of readGames(path)) yield samplesOf(game);
}
