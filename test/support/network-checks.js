import { expect } from "vitest";
import { loadNetwork } from "../../src/wasm/network/load.ts";
import { seededRandom } from "../../src/base/random.ts";
import { Workspace } from "../../src/wasm/workspace.ts";
import { probeCore, randomPositions } from "./core.js";
import { referenceOutput } from "./yaneuraou-file.js";

/** Incremental values, across skipped plies, king moves and null moves, must equal the plain reference's. */
export function expectSameAsReference(net, games) {
  const core = probeCore();
  const { exports } = core;
  const loaded = loadNetwork(core, { name: "generated", bytes: net.bytes });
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
        referenceOutput(net, { ...setup, side: 1 - setup.side }),
      );
    }
    const value = exports.evaluate(board.address);
    expect(value, board.sfen).toBe(referenceOutput(net, setup));
    values.add(value);
  }
  expect(values.size).toBeGreaterThan(10);
  return loaded;
}
