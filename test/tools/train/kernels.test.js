import { describe, expect, test } from "vitest";
import { FloatModel } from "../../../bench/training/float-model.ts";
import { Board } from "../../../src/wasm/board.ts";
import { LocalSearch } from "../../../src/wasm/local-search.ts";
import { loadOwnNetwork } from "../../../src/wasm/network/own-network.ts";
import { LINEAR_SHAPE } from "../../../src/wasm/network/own-shape.ts";
import { gaussian, seededRandom } from "../../../src/base/random.ts";
import { loadCore } from "../../../src/node/platform.ts";
import { LANES, layerShape } from "../../../src/tools/train/trainer/layout.ts";
import { isFinished, scheduleAfter } from "../../../src/tools/train/trainer/schedule.ts";
import { dequantise } from "../../../src/tools/train/trainer/weights.ts";
import { randomPositions } from "../../support/core.js";
import { GAMES, settingsWith } from "./support.js";

const learn = (model, steps, rate) =>
  model.stepper.run(steps, (step) => model.maker.make("training", step), new Array(steps).fill(rate));

describe.each([
  ["a layer", layerShape(64, 3), 0.002],
  ["the linear model", LINEAR_SHAPE, 0.01],
])("%s", (_, shape, rate) => {
  const model = new FloatModel(settingsWith({ shape, data: [GAMES] }));
  const { layout, stepper, state, plan } = model;
  const heldOutError = () => stepper.run(8, (number) => model.maker.make("heldOut", number), []).squaredError;
  // The linear model starts from material, which is most of what this teacher knows.
  if (shape.model === "linear") state.fill(0);
  const untrainedError = heldOutError();
  learn(model, 200, rate);

  test("learns its teacher", () => {
    expect(heldOutError()).toBeLessThan(untrainedError / 2);
  });

  test("has the gradient that small changes of its weights show", () => {
    const batch = model.place(model.maker.make("heldOut", 0));
    const { outcomes, gradients } = plan.threads[0];
    const loss = () => (stepper.forward(batch), stepper.wasm.findGradients(batch, 0.7, outcomes));
    const slice = layout.slices - 1;
    const weights = state.subarray(slice * 3 * layout.sliceFloats);
    loss();
    stepper.backward(batch, slice);
    const gradient = model.floatsAt(gradients, layout.sliceFloats).slice();
    model.floatsAt(gradients, layout.sliceFloats).fill(0);

    const random = seededRandom(1);
    const largest = gradient.reduce((most, slope) => Math.max(most, Math.abs(slope)), 0);
    const leaves = Array.from(
      { length: gradient.length - layout.innerRows * LANES },
      (_, at) => at + layout.innerRows * LANES,
    );
    const steep = leaves.filter((at) => Math.abs(gradient[at]) > largest / 50);
    expect(steep.length).toBeGreaterThan(40);
    const draw = (places, count) => Array.from({ length: count }, () => places[Math.floor(random() * places.length)]);
    // The last places are output weights.
    for (const at of [...draw(steep, 40), ...steep.slice(-5), ...draw(leaves, 20)]) {
      const [weight, step] = [weights[at], 0.002];
      const [above, below] = [step, -step].map((change) => ((weights[at] = weight + change), loss()));
      weights[at] = weight;
      expect(Math.abs((above - below) / (2 * step) - gradient[at])).toBeLessThan(
        0.02 * Math.abs(gradient[at]) + largest / 2000,
      );
    }
  });

  test("keeps its values when quantised, and its weights when read back", () => {
    const core = loadCore();
    const network = model.quantised();
    const search = new LocalSearch(core, 1, loadOwnNetwork(core, network));
    let [difference, square, count] = [0, 0, 0];
    for (const board of randomPositions(core, 2, 5)) {
      const value = model.valueOf(board);
      difference += Math.abs(search.evaluate(board) - value);
      square += value ** 2;
      count++;
    }
    expect(difference / count).toBeLessThan(0.01 * Math.sqrt(square / count));

    dequantise(layout, state.fill(0), network, stepper.wasm.valueUnit());
    const again = model.quantised();
    expect(again.weights.every((weight, at) => Math.abs(weight - network.weights[at]) <= 1)).toBe(true);
  });
});

test("the linear model starts from the values of the pieces", () => {
  const model = new FloatModel(settingsWith({ shape: LINEAR_SHAPE }));
  expect(model.valueOf(new Board(loadCore()).setSfen("4k4/9/9/9/9/9/9/1+B7/4K4 w Pr 1"))).toBeCloseTo(-90, 2);
});

test("a step is Adam's, and a parent's step moves its children", () => {
  const model = new FloatModel(settingsWith({ shape: layerShape(64, 1) }));
  const { layout, state, plan, stepper } = model;
  const { gradients } = plan.threads[0];
  const [leaf, sibling] = [layout.innerRows + 40, layout.innerRows + 41];
  const before = state.slice(0, layout.sliceFloats);
  const random = seededRandom(2);
  let [mean, variance, moved] = [0, 0, 0];
  for (let step = 0; step < 20; step++) {
    const slope = gaussian(random);
    model.floatsAt(gradients, layout.sliceFloats)[leaf * LANES + 5] = slope;
    stepper.wasm.gatherGradients(gradients, plan.parents, layout.parents.length);
    stepper.wasm.stepAdam(plan.state, gradients, plan.parents, layout.innerRows, layout.parents.length, 0.01, 0, 3);
    mean = 0.9 * mean + 0.1 * slope;
    variance = 0.99 * variance + 0.01 * slope ** 2;
    moved -= (0.01 * mean) / Math.sqrt(variance);
  }
  const change = (at) => state[at] - before[at];
  // The leaf, its square and its kind each take the step. A sibling on another square shares only the kind.
  expect(change(leaf * LANES + 5)).toBeCloseTo(3 * moved, 5);
  expect(change(sibling * LANES + 5)).toBeCloseTo(moved, 5);
  expect(change(leaf * LANES + 6)).toBe(0);
});

describe("the schedule", () => {
  const historyOf = (...losses) => losses.map((validationLoss) => ({ validationLoss }));

  test("warms up, and falls along a cosine to nothing", () => {
    const rateAt = scheduleAfter(settingsWith({ epochs: 10, rate: 1 }), [], 1000);
    expect([0, 199, 5000, 9999].map((step) => Number(rateAt(step).toFixed(3)))).toEqual([0.005, 0.999, 0.5, 0]);
  });

  test("cuts the rate on each plateau, and stops early", () => {
    const settings = settingsWith({ schedule: "plateau", rate: 1, patience: 2, earlyStop: 3 });
    const rateAfter = (...losses) => scheduleAfter(settings, historyOf(...losses), 100)(1000);
    expect([rateAfter(5, 4, 4), rateAfter(5, 4, 4, 6), rateAfter(5, 4, 4, 6, 3)]).toEqual([1, 0.2, 0.2]);
    expect(rateAfter(5, 4, 4, 6, 3, 3, 3)).toBeCloseTo(0.04);
    expect([historyOf(5, 4, 4, 6), historyOf(5, 4, 4, 6, 5)].map((history) => isFinished(settings, history))).toEqual([
      false,
      true,
    ]);
  });
});
