import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { HANDICAPS } from "../../../src/shogi/handicaps.ts";
import { LocalSearch } from "../../../src/wasm/local-search.ts";
import { loadNetwork } from "../../../src/wasm/network/load.ts";
import { decodeNetwork, encodeNetwork } from "../../../src/wasm/network/own-file.ts";
import {
  LINEAR_SHAPE,
  OUTPUT_ROWS,
  TACTICAL_ROWS_PER_SIDE,
  TACTICAL_WEIGHTS,
  weightCount,
} from "../../../src/wasm/network/own-shape.ts";
import { seededRandom } from "../../../src/base/random.ts";
import { Workspace } from "../../../src/wasm/workspace.ts";
import { loadDefaultNetwork, readBuiltInNetworkFile } from "../../../src/node/platform.ts";
import { layerShape } from "../../../src/tools/train/trainer/layout.ts";
import { probeCore, randomPositions } from "../../support/core.js";
import { startSession } from "../../support/session.js";
import { withByte, zippedFixture } from "../../tools/train/support.js";

const core = probeCore();
const random = seededRandom(3);
const between = (low, high) => low + Math.floor(random() * (high - low + 1));

function randomNetwork(shape, largest = 400) {
  const inputs = weightCount(shape) - OUTPUT_ROWS * shape.width;
  const weightAt = (index) =>
    index >= inputs ? between(-127, 127) : random() < 0.02 ? between(-largest, largest) : between(-20, 24);
  return { shape, scale: 7, weights: Int16Array.from({ length: weightCount(shape) }, (_, index) => weightAt(index)) };
}

const mirrored = (square) => (8 - Math.floor(square / 9)) * 9 + (square % 9);

/** Written from docs/training-formats.md. */
function referenceValue({ shape, scale, weights }, { squares, hands, side }) {
  const KINDS = { 8: 0, 1: 1, 2: 2, 3: 3, 4: 4, 7: 5, 9: 5, 10: 5, 11: 5, 12: 5, 5: 6, 6: 7, 13: 8, 14: 9 };
  const HELD = [
    [6, 2],
    [5, 2],
    [7, 4],
    [4, 4],
    [3, 4],
    [2, 4],
    [1, 18],
  ];
  const { width, model, kingBuckets } = shape;
  let output = 0;
  for (const view of [0, 1]) {
    const turn = (square) => (view ? 80 - square : square);
    const flips = turn(squares.indexOf(8 + 16 * view)) >= 45;
    const see = (square) => (flips ? mirrored(turn(square)) : turn(square));
    const king = see(squares.indexOf(8 + 16 * view));
    const bucket = kingBuckets[king] + (model === "linear" ? see(squares.indexOf(24 - 16 * view)) % 9 : 0);
    const features = [...squares].flatMap((piece, square) =>
      piece ? (2 * KINDS[piece & 15] + ((piece >> 4) ^ view)) * 81 + see(square) : [],
    );
    let first = 1620;
    for (const [type, most] of HELD) {
      for (const owner of [view, 1 - view]) {
        for (let copy = 0; copy < hands[owner][type]; copy++) features.push(first + copy);
        first += most;
      }
    }
    const outputRow = weights.length - (90 - 2 * king - (view ^ side)) * width;
    for (let lane = 0; lane < width; lane++) {
      const sum = features.reduce((total, feature) => total + weights[(bucket * 1696 + feature) * width + lane], 0);
      if (model === "linear") output += (sum + weights[outputRow]) * (view === side ? 1 : -1);
      else output += Math.max(0, Math.min(255, sum)) ** 2 * weights[outputRow + lane];
    }
  }
  return Math.trunc(output / scale) || 0;
}

test.each([
  ["a layer", layerShape(64, 6), 400],
  ["a layer whose weights fit bytes", layerShape(128, 3), 127],
  ["the linear model", LINEAR_SHAPE, 400],
])("%s evaluates as its format says, across skipped plies and king moves", (_, shape, largest) => {
  const network = randomNetwork(shape, largest);
  const loaded = loadNetwork(core, { name: "random", bytes: encodeNetwork(network) });
  core.exports.attachThread(new Workspace(core).view.block);
  const values = new Set();
  for (const board of randomPositions(core, 5, 10, 80)) {
    if (board.length === 1) core.exports.beginEvaluation(loaded.network.address, board.address);
    if (random() < 0.6) continue;
    const value = core.exports.evaluate(board.address);
    expect(value, board.sfen).toBe(referenceValue(network, board.toSetup()));
    values.add(value);
  }
  expect(values.size).toBeGreaterThan(50);
});

test("a network's own tactical term is summed as its format says", () => {
  const tactics = Int8Array.from({ length: TACTICAL_WEIGHTS }, () => between(-128, 127));
  const bytes = encodeNetwork({ ...randomNetwork(layerShape(64, 1)), tactics });
  const { network } = loadNetwork(core, { name: "random", bytes });
  core.exports.attachThread(new Workspace(core).view.block);
  for (const board of randomPositions(core, 6, 2, 80)) {
    const [start, middle, end] = new Uint32Array(core.memory.buffer, core.exports.tacticalRows(board.address, true), 3);
    const listed = [...new Uint16Array(core.memory.buffer, start, (end - start) / 2)];
    const rows = listed.map((row, index) => row + (start + 2 * index < middle ? 0 : TACTICAL_ROWS_PER_SIDE));
    let total = 0;
    for (let neuron = 0; neuron < 32; neuron++) {
      const sum = rows.reduce((sum, row) => sum + tactics[32 * row + neuron], 0);
      total += Math.max(0, sum) ** 2 * (neuron < 16 ? 1 : -1);
    }
    expect(core.exports.tacticalValue(board.address, network.address), board.sfen).toBe(Math.trunc(total / 218) || 0);
  }
});

test("the search's cache of tactical sums gives the plain values, for one network after another", () => {
  core.exports.attachThread(new Workspace(core).view.block);
  const ownTerm = () => ({ tactics: Int8Array.from({ length: TACTICAL_WEIGHTS }, () => between(-128, 127)) });
  for (const term of [ownTerm(), ownTerm(), {}]) {
    const bytes = encodeNetwork({ ...randomNetwork(layerShape(64, 1)), ...term });
    const { network } = loadNetwork(core, { name: "random", bytes });
    for (const board of randomPositions(core, 6, 4, 150)) {
      if (board.length === 1) core.exports.beginEvaluation(network.address, board.address);
      const plain = core.exports.tacticalValue(board.address, network.address);
      expect(core.exports.evaluateTactics(board.address), board.sfen).toBe(plain);
    }
  }
});

test.each([64, 384, 1024])("sumSquares equals its scalar twin at width %i", (width) => {
  const [values, weights] = [core.heap.allocate(2 * width), core.heap.allocate(2 * width)];
  for (let round = 0; round < 10; round++) {
    const fill = (address, choices) =>
      new Int16Array(core.memory.buffer, address, width).forEach((_, at, row) => (row[at] = choices()[between(0, 3)]));
    fill(values, () => [-32768, 32767, 255, between(-50, 300)]);
    fill(weights, () => [-127, 127, 127, between(-127, 127)]);
    expect(core.exports.sumSquares(values, weights, 2 * width)).toBe(
      core.exports.scalarSumSquares(values, weights, 2 * width),
    );
  }
});

describe("the file", () => {
  const bytes = zippedFixture("v1.nnue");
  const load = (contents) => loadNetwork(core, { name: "my.nnue", bytes: contents });

  test("of version 1 opens, and is written the same way still", () => {
    expect(new LocalSearch(core, 1, load(bytes).network).evaluate(new Board(core))).toBe(253);
    expect(referenceValue(decodeNetwork(bytes), new Board(core).toSetup())).toBe(253);
    expect(bytes.equals(encodeNetwork(decodeNetwork(bytes)))).toBe(true);
  });

  test("of version 2 opens with its tactical term, and is written the same way still", () => {
    const file = zippedFixture("v2.nnue");
    const network = decodeNetwork(file);
    expect(network.weights.every((weight, index) => weight === (index % 11) - 3)).toBe(true);
    expect(network.tactics.every((weight, index) => weight === (index % 33) - 16)).toBe(true);
    expect(file.equals(encodeNetwork(network))).toBe(true);
  });

  const tooLarge = decodeNetwork(bytes);
  tooLarge.weights[tooLarge.weights.length - 1] = 128;
  test.each([
    ["cut off in the header", bytes.subarray(0, 40), /my\.nnue: it is cut off at byte 40/],
    ["cut off", bytes.subarray(0, 5000), /my\.nnue: it ends at byte 5000/],
    ["damaged", withByte(bytes, 9000), /my\.nnue: it is damaged: the checksum of bytes 16 to/],
    ["newer", withByte(bytes, 8, 3), /my\.nnue: it has format version 3/],
    ["without the tactical term that its version promises", withByte(bytes, 8, 2), /not its/],
    ["able to overflow the kernel", encodeNetwork(tooLarge), /output weight/],
    ["without a scale", encodeNetwork({ ...decodeNetwork(bytes), scale: 0 }), /byte 28/],
    ["of another shape than it says", encodeNetwork({ ...decodeNetwork(bytes), shape: layerShape(128, 1) }), /not its/],
  ])("is refused if %s", (_, contents, message) => {
    expect(() => load(contents)).toThrow(message);
  });
});

describe("the built-in network", () => {
  const search = new LocalSearch(core, 1, loadDefaultNetwork(core));
  const other = new Board(core);

  test("is at most 6 MB", () => {
    expect(statSync(readBuiltInNetworkFile().name).size).toBeLessThanOrEqual(6_000_000);
  });

  test("gives a position, its colour-flipped twin and its mirror image one value", () => {
    let mirrorsCompared = 0;
    for (const board of randomPositions(core, 9, 10)) {
      const setup = board.toSetup();
      const { squares, hands, side } = setup;
      const value = search.evaluate(board);
      const flipped = {
        squares: squares.toReversed().map((piece) => piece && piece ^ 16),
        hands: hands.toReversed(),
        side: 1 - side,
        ply: 1,
      };
      expect(search.evaluate(other.setSetup(flipped)), board.sfen).toBe(value);
      if ([0, 1].some((color) => Math.floor(board.kingSquare(color) / 9) === 4)) continue;
      expect(
        search.evaluate(other.setSetup({ ...setup, squares: squares.map((_, at) => squares[mirrored(at)]) })),
      ).toBe(value);
      mirrorsCompared++;
    }
    expect(mirrorsCompared).toBeGreaterThan(100);
  });

  test("sees an even start as even, and each larger handicap as worse", () => {
    expect(Math.abs(search.evaluate(other.setGame("startpos")))).toBeLessThan(150);
    const values = ["lance", "bishop", "2-pieces", "6-pieces", "10-pieces"].map((name) =>
      search.evaluate(other.setSfen(HANDICAPS[name])),
    );
    expect(values).toEqual(values.toSorted((a, b) => b - a));
    expect(values[2]).toBeLessThan(-800);
  });

  test("is the default, whatever FV_SCALE is, and `handcrafted` turns it off", async () => {
    const { ask } = startSession();
    const valueWith = async (...lines) =>
      (await ask(...lines, "position startpos moves 7g7f 3c3d 8h2b+", "eval")).at(-1);
    const expected = `eval = ${search.evaluate(other.setGame("startpos moves 7g7f 3c3d 8h2b+"))}`;
    expect(await valueWith()).toBe(expected);
    expect(await valueWith("FV_SCALE 3")).toBe(expected);
    expect(await valueWith("EvalDir handcrafted")).toBe(`eval = ${new LocalSearch(core, 1).evaluate(other)}`);
  });
});
