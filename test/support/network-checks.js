import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { loadEvaluation, resolveEvaluation } from "../../src/node/evaluation.ts";
import { loadCore } from "../../src/node/platform.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { loadNetwork } from "../../src/wasm/network/load.ts";
import { seededRandom } from "../../src/base/random.ts";
import { Workspace } from "../../src/wasm/workspace.ts";
import { probeCore, randomPositions } from "./core.js";
import { scratchFolder } from "./process.js";
import { sharedLines, sharedPath } from "./shared.js";
import { referenceOutput } from "./yaneuraou-file.js";

/** Incremental values, across skipped plies, king moves and null moves, must equal the plain reference's. */
export function expectSameAsReference(net, games, { reference = referenceOutput, shape } = {}) {
  const core = probeCore();
  const { exports } = core;
  const progress = net.progressBytes && { name: "progress.bin", bytes: net.progressBytes };
  const loaded = loadNetwork(core, { name: "generated", bytes: net.bytes, progress }, shape);
  loaded.setScale(1);
  exports.attachThread(new Workspace(core).view.block);
  const random = seededRandom(games);
  const values = new Set();
  for (const board of randomPositions(core, 8, games, 60)) {
    if (board.length === 1) exports.beginEvaluation(loaded.network.address, board.address);
    if (random() < 0.6) continue;
    const setup = board.toSetup();
    if (!board.inCheck && random() < 0.3) {
      expect(exports.evaluate(exports.passTurn(board.address))).toBe(
        reference(net, { ...setup, side: 1 - setup.side }),
      );
    }
    const value = exports.evaluate(board.address);
    expect(value, board.sfen).toBe(reference(net, setup));
    values.add(value);
  }
  expect(values.size).toBeGreaterThan(10);
  return loaded;
}

/** Generates the SFNN whose values from YaneuraOu are on record, and compares them in each of `folders`. */
export function expectRecordedValues(shape, folders) {
  const root = scratchFolder();
  execFileSync(process.execPath, [sharedPath("../tools/make-sfnn.mjs"), shape, root]);
  const rows = sharedLines("nets/sfnn-values.tsv").map((line) => line.split("\t"));
  const expected = rows.filter(([name]) => name === shape).map(([, sfen, value]) => [sfen, Number(value)]);
  expect(expected).toHaveLength(40);
  const core = loadCore();
  const board = new Board(core);
  for (const folder of folders) {
    const network = loadEvaluation(core, resolveEvaluation(join(root, folder), {}));
    const search = new LocalSearch(core, 1, network);
    expect(network.description).toBe(shape);
    expect(expected.map(([sfen]) => [sfen, search.evaluate(board.setSfen(sfen))])).toEqual(expected);
  }
}
