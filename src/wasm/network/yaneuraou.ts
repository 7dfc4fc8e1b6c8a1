// Copies one of YaneuraOu's classic networks into the layout that assembly/eval reads.
import type { Core } from "../core.ts";
import { featureTables, foldKingRows } from "./feature-sets.ts";
import { type ByteSource, copyInto } from "./files.ts";
import { inOrder, loadStacks, stacksBytes } from "./layers.ts";
import { HEADS, Network } from "./network.ts";
import { describeShape, type Shape } from "./yaneuraou-shape.ts";

export const DEFAULT_FV_SCALE = 16;

export function loadYaneuraOuNetwork(core: Core, bytes: ByteSource, bodyOffset: number, shape: Shape): Network {
  const { features, width, firstSize, secondSize } = shape;
  const plan = { firstInputs: inOrder(2 * width), firstSize, secondInputs: inOrder(firstSize), secondSize };
  const network = new Network(core, describeShape(shape), 2 * width * (features.rows + 1) + stacksBytes(plan, 1));
  return network.fill(() => {
    const biases = network.reserveShorts(width);
    const rows = network.reserveShorts(width * features.rows);
    const layersOffset = copyInto(rows, bytes, copyInto(biases, bytes, bodyOffset + 4));
    foldKingRows(features, rows);
    network.setFields({
      head: HEADS.dense,
      width,
      biases: biases.byteOffset,
      rows: rows.byteOffset,
      ...loadStacks(network, bytes, layersOffset, plan, 1),
      countsAbsentPieces: 1,
      divisor: DEFAULT_FV_SCALE,
      // A network with weights for each king square may know better, and none has been tried.
      takesTactics: Number(features.blockRows === 0),
    });
    network.setFeatures(featureTables(features));
  });
}
