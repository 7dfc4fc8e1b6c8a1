// Weights that a run starts from, in place of random ones.
import { InputError, withPlace } from "../../../base/errors.ts";
import { readBytes } from "../../../node/files.ts";
import { decodeNetwork, isOwnNetwork } from "../../../wasm/network/own-file.ts";
import type { OwnShape } from "../../../wasm/network/own-shape.ts";
import { decodeCheckpoint, isCheckpoint } from "./checkpoint.ts";
import { Layout } from "./layout.ts";
import { dequantise } from "./weights.ts";

export const MAX_FILE_BYTES = 2 ** 30;

export interface StartingWeights {
  shape: OwnShape;
  tactics: Int8Array | undefined;
  /** Writes them into a zeroed state. */
  fill(state: Float32Array, valueUnit: number): void;
}

/** Reads a checkpoint, or one of Tsubame's own networks. */
export function readStartingWeights(path: string): StartingWeights {
  const bytes = readBytes(path, MAX_FILE_BYTES);
  if (isCheckpoint(bytes)) {
    const { shape, tactics, state } = decodeCheckpoint(path, bytes);
    return { shape, tactics, fill: (target) => target.set(state) };
  }
  if (!isOwnNetwork(bytes)) throw new InputError(`${path} is neither a checkpoint nor one of Tsubame's own networks`);
  const network = withPlace(`cannot load the network ${path}`, () => decodeNetwork(bytes));
  const { shape, tactics } = network;
  return { shape, tactics, fill: (state, unit) => dequantise(new Layout(shape), state, network, unit) };
}
