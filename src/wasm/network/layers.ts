// Copies stacks of three layers from an nn.bin into the layout of assembly/eval/layers.ts.
import { type ByteSource, copyInto, wordAt } from "./files.ts";
import type { Network } from "./network.ts";

const BLOCK_OUTPUTS = 32;
const STACK_FIELDS = 6;

export interface LayerInputs {
  /** For each column of the file, its place among the loaded layer's inputs. */
  places: number[];
  /** Of the loaded layer. Those that no column fills have zero weights. */
  count: number;
}

export interface StackPlan {
  firstInputs: LayerInputs;
  firstSize: number;
  secondInputs: LayerInputs;
  secondSize: number;
}

/** The file pads each row of weights to a multiple of 32. */
export function padded(count: number): number {
  return Math.ceil(count / 32) * 32;
}

export function inOrder(count: number): LayerInputs {
  return { places: Array.from({ length: count }, (_, place) => place), count };
}

/** The bytes of one stack in the file, with its hash. */
export function stackFileBytes(inputs: number, firstSize: number, secondInputs: number, secondSize: number): number {
  return 8 + firstSize * (4 + inputs) + secondSize * (4 + padded(secondInputs)) + padded(secondSize);
}

/** Enough for what `loadStacks` reserves. */
export function stacksBytes({ firstInputs, firstSize, secondInputs, secondSize }: StackPlan, count: number): number {
  return count * (2 * firstSize * firstInputs.count + padded(secondSize) * (6 + 2 * secondInputs.count) + 512);
}

/** Reads `count` stacks from `offset` on, and returns the fields that describe them. */
export function loadStacks(network: Network, source: ByteSource, offset: number, plan: StackPlan, count: number) {
  const { firstInputs, firstSize, secondInputs, secondSize } = plan;
  const takeInt = (): number => wordAt(source, (offset += 4) - 4)!;
  const takeBiases = (outputs: number): number => {
    // The kernels read a whole block of biases even from a smaller layer.
    const biases = network.reserveInts(padded(outputs));
    offset = copyInto(biases.subarray(0, outputs), source, offset);
    return biases.byteOffset;
  };
  /** From the file's [output][input] bytes to [block of outputs][pair of inputs][output][2]. */
  const takeWeights = (outputs: number, block: number, inputs: LayerInputs): number => {
    const weights = network.reserveShorts(Math.ceil(outputs / block) * block * inputs.count);
    const row = new Int8Array(padded(inputs.places.length));
    for (let output = 0; output < outputs; output++) {
      offset = copyInto(row, source, offset);
      const start = (output - (output % block)) * inputs.count + (output % block) * 2;
      inputs.places.forEach((place, column) => (weights[start + (place & ~1) * block + (place & 1)] = row[column]!));
    }
    return weights.byteOffset;
  };

  const stacks = network.reserveInts(STACK_FIELDS * count);
  const outputInputs = { ...inOrder(secondSize), count: padded(secondSize) };
  for (let stack = 0; stack < count; stack++) {
    takeInt();
    const fields = [
      takeBiases(firstSize),
      takeWeights(firstSize, firstSize, firstInputs),
      takeBiases(secondSize),
      takeWeights(secondSize, BLOCK_OUTPUTS, secondInputs),
      takeInt(),
      takeWeights(1, 1, outputInputs),
    ];
    stacks.set(fields, STACK_FIELDS * stack);
  }
  return { stacks: stacks.byteOffset, firstSize, secondSize: padded(secondSize) };
}
