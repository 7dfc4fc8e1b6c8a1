// The GPU trainer has its own rules and evaluation. Here it runs on its emulator, and must agree with the engine.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { loadEvaluation } from "../../src/node/evaluation.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { mirrorSquare } from "../../src/wasm/network/own-shape.ts";
import { Workspace } from "../../src/wasm/workspace.ts";
import { probeCore, randomPositions } from "../support/core.js";
import { ROOT, run } from "../support/process.js";
import { lacksSharedData, sharedPath } from "../support/shared.js";
import { plainNetwork } from "../tools/train/support.js";

const canEmulate = process.platform === "linux" && process.arch === "x64" && !spawnSync("g++", ["--version"]).error;

describe.skipIf(!canEmulate && !process.env.CI)("the GPU trainer", () => {
  const core = probeCore();
  core.exports.attachThread(new Workspace(core).view.block);
  const board = new Board(core);
  const sfens = Array.from(randomPositions(core, 11, 3), (position) => position.sfen);
  let folder;
  const inFolder = (name) => join(folder, name);

  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "tsubame-"));
    const flags = ["-std=c++20", "-O2", "-fno-strict-aliasing", "-x", "c++"];
    execFileSync("g++", [...flags, join(ROOT, "eval", "gpu", "main.cu"), "-o", inFolder("trainer")]);
    writeFileSync(inFolder("positions"), sfens.join("\n"));
  }, 300_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  const attempt = (...recipe) => run(inFolder("trainer"), [], { cwd: ROOT, input: recipe.join("\n") });
  async function follow(...recipe) {
    const { stdout, stderr } = await attempt(...recipe);
    expect(stderr).toBe("");
    return stdout.trim().split("\n");
  }
  const reportsAfter = async (...recipe) =>
    (await follow(...recipe, `report net ${inFolder("positions")}`)).map((line) => JSON.parse(line));

  test.each([
    ["the built-in network", () => join(ROOT, "eval", "tsubame.nnue")],
    ["a narrow one without a term", plainNetwork],
  ])("sees each position as the engine does with %s", async (_, locate) => {
    const path = locate();
    const network = loadEvaluation(core, { evalDir: path });
    const search = new LocalSearch(core, 1, network);
    const reports = await reportsAfter(`load net ${path}`, `save net ${inFolder("saved.nnue")}`);
    sfens.forEach((sfen, index) => {
      const moves = board.setSfen(sfen).legalMoves("useful");
      expect(reports[index], sfen).toMatchObject({
        moves: moves.length,
        checks: moves.filter((move) => board.setSfen(sfen).push(move).inCheck).length,
        value: search.evaluate(board.setSfen(sfen)),
        tactics: board.inCheck ? 0 : core.exports.tacticalValue(board.address, network.address),
        drift: 0,
      });
    });
    expect(readFileSync(inFolder("saved.nnue")).equals(readFileSync(path))).toBe(true);
  });

  test.skipIf(lacksSharedData)("takes a teacher's mean over a position and its mirror image", async () => {
    const evalDir = sharedPath("nets/suisho-petite/nn.bin");
    const search = new LocalSearch(core, 1, loadEvaluation(core, { evalDir, fvScale: 28 }));
    const reports = await reportsAfter("load net eval/tsubame-lite.nnue", `teachers ${evalDir}`);
    sfens.forEach((sfen, index) => {
      const plain = search.evaluate(board.setSfen(sfen));
      const setup = board.toSetup();
      const squares = setup.squares.map((_, square) => setup.squares[mirrorSquare(square)]);
      const mean = (plain + search.evaluate(board.setSetup({ ...setup, squares }))) / 2;
      expect(Math.abs(reports[index].byTeachers - mean), sfen).toBeLessThanOrEqual(1);
    });
  });

  test("learns from its own games, and writes a network that the engine loads", async () => {
    const [, before, after] = await follow(
      `load net ${plainNetwork()}`,
      "adopt-tactics net",
      "anchor-share=0",
      `play net ${inFolder("positions")} seconds=2 nodes=30`,
      "probes=300 samples=1600 batch=32 rate=0.5 tactical-rate=0.5",
      "loss net",
      "train net",
      "loss net",
      `save net ${inFolder("learnt.nnue")}`,
    );
    const lossIn = (line) => Number(/loss ([\d.]+)/.exec(line)[1]);
    expect(lossIn(after)).toBeLessThan(0.8 * lossIn(before));
    expect(loadEvaluation(core, { evalDir: inFolder("learnt.nnue") }).field("ownTactics")).toBeGreaterThan(0);
  });

  test.each([
    ["lode net eval/tsubame.nnue", /no command is called lode/],
    ["speed=3", /no setting is called speed/],
    ["train net", /no network is called net/],
    ["load net README.md", /README\.md is not a network/],
  ])("names what is wrong with `%s`", async (line, message) => {
    expect((await attempt(line)).stderr).toMatch(message);
  });
});
