import { expect, test } from "vitest";
import { FloatModel } from "../../../bench/training/float-model.ts";
import { UNSCORED } from "../../../src/tools/train/data/game.ts";
import { lookAhead } from "../../../src/tools/train/data/look-ahead.ts";
import { readBuiltInNetworkFile } from "../../../src/node/platform.ts";
import { decodeNetwork } from "../../../src/wasm/network/own-file.ts";
import { loadEvaluation } from "../../../src/node/evaluation.ts";
import { layerShape } from "../../../src/tools/train/trainer/layout.ts";
import { describeRun } from "../../../src/tools/train/trainer/resume.ts";
import { GAMES, plainNetwork, settingsWith } from "./support.js";

const shape = layerShape(64, 1);
const modelWith = (changes) => new FloatModel(settingsWith({ shape, data: [GAMES], teacher: undefined, ...changes }));
const errorOf = (model, purpose) => model.stepper.run(1, () => model.maker.make(purpose, 0), []);

test("later scores correct earlier ones, for whichever side is to move", () => {
  // 600 × ln 3 wins three games in four.
  const [first, second, last] = lookAhead([0, 0, 600 * Math.log(3)], 0.5);
  expect(last).toBe(600 * Math.log(3));
  expect(second).toBeCloseTo(600 * Math.log(3 / 5));
  expect(first).toBeCloseTo(600 * Math.log(9 / 7));
});

test("a random move hides what follows it, and a mate stays a number", () => {
  expect(lookAhead([100, UNSCORED, 2000], 0.9)).toEqual([100, UNSCORED, 2000]);
  expect(lookAhead([31995, -31996, 31997], 0.9).map(Math.round)).toEqual([12000, -12000, 31997]);
});

test.each([
  ["the built-in tactical term", plainNetwork, undefined],
  ["the first network's own term", () => "", decodeNetwork(readBuiltInNetworkFile().bytes).tactics],
])("%s is taken from the targets of stored positions", (_, locate, tactics) => {
  const [plain, allowing] = [false, true].map((withTactics) => modelWith({ withTactics, tactics }));
  for (const model of [plain, allowing]) model.state.fill(0);
  const outputs = (model) => {
    const { samples } = errorOf(model, "training");
    return [...model.floatsAt(model.plan.threads[0].outcomes, 4 * samples)].filter((_, at) => at % 4 === 0);
  };
  expect(outputs(plain).every((output) => output === 0)).toBe(true);
  const terms = [];
  const { core, wasm, board } = allowing.maker;
  const { address } = loadEvaluation(core, { evalDir: locate() });
  allowing.maker.wasm = {
    ...wasm,
    addSample: (...args) => (terms.push(wasm.tacticalValue(board.address, address)), wasm.addSample(...args)),
  };
  expect(outputs(allowing).map((output) => Math.round(600 * output) + 0)).toEqual(terms);
  expect(new Set(terms).size).toBeGreaterThan(20);
});

test("a stored share fills up with a teacher's lines, and is judged by stored positions alone", () => {
  const stored = modelWith({});
  const mixed = modelWith({ teacher: settingsWith({}).teacher, storedShare: 0.5 });
  expect(errorOf(stored, "training").samples).toBeLessThan(256);
  expect(errorOf(mixed, "training").samples).toBe(256);
  expect(errorOf(mixed, "heldOut")).toEqual(errorOf(stored, "heldOut"));
});

test("a checkpoint names these settings only where they are used, so older runs go on", () => {
  const originOf = (changes) => describeRun(settingsWith({ shape, ...changes }), "out.nnue", undefined).origin;
  expect(Object.keys(originOf({})).filter((key) => /lookAhead|withTactics|storedShare/.test(key))).toEqual([]);
  expect(originOf({ lookAhead: 0.8, withTactics: true })).toMatchObject({ lookAhead: 0.8, withTactics: true });
});
