// A network of sixteen neurons over a few dozen counts: eight speak for the answer, and eight against.
import { sumOfLanes } from "../eval/layers";
import { addProducts } from "../eval/sparse-layer";

/** @inline */
function sumOfPositives(a: v128, b: v128): v128 {
  return i32x4.add(i32x4.max_s(a, i32x4.splat(0)), i32x4.max_s(b, i32x4.splat(0)));
}

/** The inputs are i16, and `bytes` is a multiple of 8. The weights lie as sparse-layer.ts describes. */
export function tinyOutput(biases: usize, weights: usize, inputs: usize, bytes: usize): i32 {
  let a = v128.load(biases);
  let b = v128.load(biases, 16);
  let c = v128.load(biases, 32);
  let d = v128.load(biases, 48);
  for (const end = inputs + bytes; inputs < end; inputs += 8, weights += 128) {
    const first = v128.load32_splat(inputs);
    const second = v128.load32_splat(inputs, 4);
    a = addProducts(addProducts(a, first, weights, 0), second, weights, 64);
    b = addProducts(addProducts(b, first, weights, 16), second, weights, 80);
    c = addProducts(addProducts(c, first, weights, 32), second, weights, 96);
    d = addProducts(addProducts(d, first, weights, 48), second, weights, 112);
  }
  return sumOfLanes(i32x4.sub(sumOfPositives(a, b), sumOfPositives(c, d)));
}
