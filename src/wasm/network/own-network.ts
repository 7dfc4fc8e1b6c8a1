// Copies one of Tsubame's own networks into the layout that assembly/eval reads.
// Every row is laid out twice, plain and mirrored, so that mirroring costs the search nothing.
import type { Core } from "../core.ts";
import { SQUARE_COUNT } from "../../shogi/pieces.ts";
import { HEADS, Network } from "./network.ts";
import type { QuantisedNetwork } from "./own-file.ts";
import {
  BOARD_FEATURES,
  describeOwnShape,
  FEATURES,
  HAND_FEATURES,
  inputRowCount,
  KING_SQUARES,
  mirrorFeature,
  mirrorSquare,
  type OwnShape,
} from "./own-shape.ts";

/** Rows of bytes take half the cache, which is 3% quicker on a busy machine. Their kernels work in multiples of 64. */
function isLayerOfBytes({ width }: OwnShape, weights: Int16Array): boolean {
  if (width % 64 !== 0) return false;
  for (let index = 0; index < weights.length; index++) if (Math.abs(weights[index]!) > 127) return false;
  return true;
}

export function loadOwnNetwork(core: Core, { shape, scale, weights, tactics }: QuantisedNetwork): Network {
  const { width } = shape;
  const inputRows = inputRowCount(shape);
  const rowBytes = 2 * width;
  const hasByteRows = isLayerOfBytes(shape, weights);
  const InputRows = hasByteRows ? Int8Array : Int16Array;
  const bytes = 2 * inputRows * width * InputRows.BYTES_PER_ELEMENT + (2 * SQUARE_COUNT + 1) * rowBytes;
  const network = new Network(core, describeOwnShape(shape), bytes + (tactics?.length ?? 0) + 256);
  const layOut = (Rows: typeof InputRows, count: number, sourceOf: (row: number) => number): number => {
    const address = network.reserve(count * width * Rows.BYTES_PER_ELEMENT);
    const target = new Rows(core.memory.buffer, address, count * width);
    for (let row = 0; row < count; row++) {
      const source = sourceOf(row) * width;
      target.set(weights.subarray(source, source + width), row * width);
    }
    return address;
  };
  const unmirrored = (square: number): number => (square < KING_SQUARES ? square : mirrorSquare(square));
  const mirroredRow = (row: number): number => row - (row % FEATURES) + mirrorFeature(row % FEATURES);

  network.setFields({
    head: shape.model === "linear" ? HEADS.linear : HEADS.squared,
    width,
    // All zero: the own king's row is always active, and serves as the bias.
    biases: network.reserve(rowBytes),
    hasByteRows: Number(hasByteRows),
    rows: layOut(InputRows, 2 * inputRows, (row) => (row < inputRows ? row : mirroredRow(row - inputRows))),
    outputWeights: layOut(Int16Array, 2 * SQUARE_COUNT, (row) => inputRows + 2 * unmirrored(row >> 1) + (row & 1)),
    divisor: scale,
    takesTactics: Number(shape.model === "layer"),
  });
  if (tactics) {
    const ownTactics = network.reserve(tactics.length);
    core.bytes.set(tactics, ownTactics);
    network.setFields({ ownTactics });
  }
  const kingBlocks = Array.from(
    { length: SQUARE_COUNT },
    (_, square) => shape.kingBuckets[unmirrored(square)]! * FEATURES + (square < KING_SQUARES ? 0 : inputRows),
  );
  network.setFeatures({ kingBlocks, boardRows: BOARD_FEATURES, handRows: HAND_FEATURES });
  return network;
}
