import { expect, test } from "vitest";
import { withPieceBonus } from "../../../bench/training/piece-bonus.ts";
import { loadCore } from "../../../src/node/platform.ts";
import { layerShape } from "../../../src/tools/train/trainer/layout.ts";
import { Board } from "../../../src/wasm/board.ts";
import { LocalSearch } from "../../../src/wasm/local-search.ts";
import { loadOwnNetwork } from "../../../src/wasm/network/own-network.ts";
import { inputRowCount, weightCount } from "../../../src/wasm/network/own-shape.ts";

const shape = layerShape(64, 3);
const IDLE_NEURON = 17;
const network = {
  shape,
  // A step of the bonus neuron is then one unit.
  scale: 4 * 127 * 127,
  weights: Int16Array.from({ length: weightCount(shape) }, (_, index) => {
    const isOutput = index >= inputRowCount(shape) * shape.width;
    return index % shape.width === IDLE_NEURON ? 0 : isOutput ? 127 : 20 + (index % 23);
  }),
};

const BONUS = { onBoard: { gold: -15, rook: 30 }, inHand: { pawn: 9, knight: 28, gold: 48, bishop: 65 } };

test.each([
  ["4k4/9/9/9/9/9/9/9/4K4 b - 1", 0],
  ["4k4/9/9/9/3R5/4p4/9/9/1K7 w - 1", -30],
  ["4k4/9/9/9/3+R5/4+p4/9/9/1K7 b - 1", 30 + 15],
  ["4k4/9/9/9/9/9/9/9/4K4 b B 1", 65],
  ["4k4/9/9/9/9/9/9/9/4K4 w B 1", -65],
  ["9/9/1k7/9/9/9/9/7K1/9 w 2Pgn 1", 48 + 28 - 2 * 9],
])("a piece bonus changes the value of %s by %i", (sfen, bonus) => {
  const core = loadCore();
  const board = new Board(core).setSfen(sfen);
  const valueWith = (weights) => new LocalSearch(core, 1, loadOwnNetwork(core, weights)).evaluate(board);
  expect(valueWith(withPieceBonus(network, BONUS)) - valueWith(network)).toBe(bonus);
});
