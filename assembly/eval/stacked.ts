// The head of SFNN networks: pairwise products, then one of several stacks of layers.
import { opponent } from "../board/piece";
import { Position } from "../board/position";
import { updateAndMultiply } from "./accumulator";
import { activateSums, Layers, LIST_AT, outputOfLayers, SUMS_AT } from "./layers";
import { Network } from "./network";
import { Products } from "./pairwise";
import { sparseProduct } from "./sparse-layer";
import { chooseStack, StackRule } from "./stack-rule";

/** Writes min(127, sum² >> 19) of each of `count` sums to `inputs`, and after them their usual activations. */
export function squareAndActivate(inputs: usize, sums: usize, count: i32): void {
  for (const end = inputs + (count << 1); inputs < end; inputs += 16, sums += 32) {
    // A sum that saturates here is far above the ceiling anyway.
    const narrowed = i16x8.narrow_i32x4_s(v128.load(sums), v128.load(sums, 16));
    const low = i32x4.shr_u(i32x4.extmul_low_i16x8_s(narrowed, narrowed), 19);
    const high = i32x4.shr_u(i32x4.extmul_high_i16x8_s(narrowed, narrowed), 19);
    v128.store(inputs, i16x8.min_s(i16x8.narrow_i32x4_s(low, high), i16x8.splat(127)));
    v128.store(inputs + (count << 1), activateSums(sums));
  }
}

/** The raw output. It updates the accumulators. */
export function stackedOutput(network: Network, position: Position, workspace: usize): i32 {
  const stack = chooseStack(changetype<StackRule>(network.stackRule), position);
  const layers = changetype<Layers>(network.stacks + stack * offsetof<Layers>());
  const list = workspace + LIST_AT;
  const sums = workspace + SUMS_AT;
  // It is done with before the sums are written.
  const products = changetype<Products>(sums);
  products.values = workspace;
  products.size = 0;
  products.listEnd = list;
  updateAndMultiply(network, position, position.side, products);
  updateAndMultiply(network, position, opponent(position.side), products);

  const firstSize = network.firstSize;
  sparseProduct(firstSize, workspace, list, products.listEnd, layers.firstWeights, layers.firstBiases, sums);
  const shortcut = network.hasShortcut ? load<i32>(sums + ((firstSize - 1) << 2)) : 0;
  squareAndActivate(workspace, sums, firstSize);
  return shortcut + outputOfLayers(layers, 2 * firstSize, network.secondSize, workspace);
}
