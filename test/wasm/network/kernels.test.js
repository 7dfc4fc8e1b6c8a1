import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../src/base/random.ts";
import { probeCore } from "../../support/core.js";

const core = probeCore();
const kernels = core.exports;
const random = seededRandom(7);
const between = (low, high) => low + Math.floor(random() * (high - low + 1));
const extremeOr = (low, high) => [low, high, 0, between(low, high), between(-130, 130)][between(0, 4)];

function stored(Type, length, valueAt = () => 0) {
  const address = core.heap.allocate(length * Type.BYTES_PER_ELEMENT + 64);
  new Type(core.memory.buffer, address, length).set(Array.from({ length }, (_, index) => valueAt(index)));
  return address;
}

const read = (Type, address, length) => Array.from(new Type(core.memory.buffer, address, length));

describe.each([128, 256, 768, 1024])("at width %i", (width) => {
  const row = () => stored(Int16Array, width, () => extremeOr(-32768, 32767));
  const resultOf = (kernel, args) => {
    const target = stored(Int16Array, width);
    kernel(target, ...args, 2 * width);
    return read(Int16Array, target, width);
  };

  test.each([
    ["swapRow", "scalarSwapRow", 3],
    ["swapTwoRows", "scalarSwapTwoRows", 5],
  ])("%s equals its scalar twin", (simd, scalar, rowCount) => {
    const rows = Array.from({ length: rowCount }, row);
    expect(resultOf(kernels[simd], rows)).toEqual(resultOf(kernels[scalar], rows));
  });

  test.each([0, 1, 40])("sumRows of %i rows equals its scalar twin", (count) => {
    const rows = Array.from({ length: count }, row);
    const list = stored(Uint32Array, count, (index) => rows[index]);
    const args = [row(), list, list + 4 * count];
    expect(resultOf(kernels.sumRows, args)).toEqual(resultOf(kernels.scalarSumRows, args));
  });

  test("activate equals its scalar twin", () => {
    const accumulator = row();
    const [simd, scalar] = [kernels.activate, kernels.scalarActivate].map((activate) => {
      const [inputs, list] = [stored(Int16Array, 2 * width), stored(Uint16Array, width)];
      const end = activate(accumulator, 2 * width, inputs, 2 * width, list);
      return { inputs: read(Int16Array, inputs, 2 * width), pairs: read(Uint16Array, list, (end - list) / 2) };
    });
    expect(simd).toEqual(scalar);
    expect(simd.pairs.length).toBeGreaterThan(0);
  });

  test.each([
    ["multiplyPairs", undefined, 1],
    ["swapRowAndMultiply", "scalarSwapRow", 3],
    ["swapTwoRowsAndMultiply", "scalarSwapTwoRows", 5],
  ])("%s equals its scalar twins", (simd, scalarSwap, rowCount) => {
    const rows = Array.from({ length: rowCount }, () =>
      stored(Int16Array, width, () => (random() < 0.1 ? extremeOr(-32768, 32767) : between(-150, 300))),
    );
    const outcomeOf = (run) => {
      const [values, list, target] = [0, 1, 2].map(() => stored(Int16Array, width));
      // As for the second view, whose products follow the first's.
      const products = stored(Uint32Array, 3, (field) => [values, width, list][field]);
      run(products, scalarSwap ? target : rows[0]);
      const [, size, listEnd] = read(Uint32Array, products, 3);
      const pairs = read(Uint16Array, list, (listEnd - list) / 2);
      return { size, pairs, values: read(Int16Array, values, width), sums: read(Int16Array, target, width) };
    };
    const fused = outcomeOf((products, target) =>
      kernels[simd](products, target, ...(scalarSwap ? rows : []), 2 * width),
    );
    const inSteps = outcomeOf((products, target) => {
      if (scalarSwap) kernels[scalarSwap](target, ...rows, 2 * width);
      kernels.scalarMultiplyPairs(products, target, 2 * width);
    });
    expect(fused).toEqual(inSteps);
    expect(fused.pairs.length).toBeGreaterThan(0);
  });

  test.each([8, 16, 24, 32])("sparseProduct to %i outputs equals its scalar twin", (outputs) => {
    const inputs = stored(Int16Array, 2 * width, () => [0, 127, between(0, 127)][between(0, 2)]);
    const pairs = Array.from({ length: width }, (_, pair) => 4 * pair).filter(() => random() < 0.6);
    const list = stored(Uint16Array, pairs.length, (index) => pairs[index]);
    const weights = stored(Int16Array, 2 * width * outputs, () => [-128, 127, between(-128, 127)][between(0, 2)]);
    const biases = stored(Int32Array, 32, () => extremeOr(-(2 ** 31), 2 ** 31 - 1));
    const [simd, scalar] = [kernels.sparseProduct, kernels.scalarSparseProduct].map((product) => {
      const sums = stored(Int32Array, 32);
      product(outputs, inputs, list, list + 2 * pairs.length, weights, biases, sums);
      return read(Int32Array, sums, outputs);
    });
    expect(simd).toEqual(scalar);
  });
});

test.each([8, 16, 24, 32])("squareAndActivate of %i sums equals its scalar twin", (count) => {
  const sums = stored(Int32Array, count, (index) =>
    index % 2 ? between(-9000, 9000) : extremeOr(-(2 ** 31), 2 ** 31 - 1),
  );
  const [simd, scalar] = [kernels.squareAndActivate, kernels.scalarSquareAndActivate].map((activate) => {
    const inputs = stored(Int16Array, 2 * count);
    activate(inputs, sums, count);
    return read(Int16Array, inputs, 2 * count);
  });
  expect(simd).toEqual(scalar);
});
