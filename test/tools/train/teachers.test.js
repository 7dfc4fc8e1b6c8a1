import { expect, test } from "vitest";
import { FloatModel } from "../../../bench/training/float-model.ts";
import { layerShape } from "../../../src/tools/train/trainer/layout.ts";
import { describeRun } from "../../../src/tools/train/trainer/resume.ts";
import { HANDCRAFTED, settingsWith } from "./support.js";

const shape = layerShape(64, 1);
const [BUILT_IN, LITE] = ["", "lite"].map((evalDir) => ({ evalDir, fvScale: 16 }));
const MIDDLE_GAME = "lr5nl/6k2/6bpp/p1p1S1R2/1P1np2P1/P1P1P3P/3K5/1S3G3/LN5NL b 2G6Pbg2sp 95";

/** The value whose squashed form is `target`. */
function unsquash(target) {
  let value = 0;
  for (let step = 16384; step > 0.001; step /= 2)
    value += 1 / (1 + Math.exp(-value / 600)) + value / 40000 < target ? step : -step;
  return value;
}

/** With one try a ply, and both kings marching through their buckets, a line's moves do not depend on its labels. */
function labelsOf(teacher, ...coTeachers) {
  const model = new FloatModel(settingsWith({ shape, teacher, coTeachers }));
  const { wasm, batch, board, core } = model.maker;
  wasm.clearBatch(batch, 256);
  for (const seed of [1, 2, 3]) wasm.sampleLine(batch, board.setSfen(MIDDLE_GAME).address, 60, 1, 3, seed);
  model.state.fill(0);
  const { samples } = model.stepper.run(1, () => core.bytes.subarray(batch, batch + wasm.batchSize(batch)), []);
  const outcomes = model.floatsAt(model.plan.threads[0].outcomes, 4 * samples);
  return Array.from({ length: samples }, (_, index) => unsquash(0.5 - outcomes[4 * index + 1]));
}

test("a label is the mean of the teachers' values", () => {
  const teachers = [BUILT_IN, LITE, HANDCRAFTED];
  const [first, second, third] = teachers.map((teacher) => labelsOf(teacher));
  const joint = labelsOf(...teachers);
  expect(joint.length).toBeGreaterThan(100);
  expect(first).not.toEqual(second);
  joint.forEach((label, at) => expect(label).toBeCloseTo((first[at] + second[at] + third[at]) / 3, 1));
});

test("a run knows all its teachers, and one without co-teachers is named as before", () => {
  const originOf = (changes) => describeRun(settingsWith({ shape, ...changes }), "out.nnue", undefined).origin;
  expect(originOf({}).teacher).toBe("handcrafted");
  expect(originOf({})).not.toHaveProperty("coTeachers");
  expect(originOf({ coTeachers: [LITE] }).teacher).not.toBe(originOf({ coTeachers: [BUILT_IN] }).teacher);
});
