// Weights that a run starts from, in place of random ones.
import { InputError, withPlace } from "../../../base/errors.ts";
import type { Evaluation } from "../../../node/evaluation.ts";
import { readBytes } from "../../../node/files.ts";
import { openNetworkFile } from "../../../node/network-files.ts";
import { builtInNetworkPath } from "../../../node/paths.ts";
import { CHUNK_BYTES } from "../../../wasm/network/files.ts";
import { HANDCRAFTED } from "../../../wasm/network/load.ts";
import { decodeNetwork, isOwnNetwork, type QuantisedNetwork } from "../../../wasm/network/own-file.ts";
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

function decodeNamed(path: string, bytes: Uint8Array): QuantisedNetwork {
  return withPlace(`cannot load the network ${path}`, () => decodeNetwork(bytes));
}

/** Reads a checkpoint, or one of Tsubame's own networks. */
export function readStartingWeights(path: string): StartingWeights {
  const bytes = readBytes(path, MAX_FILE_BYTES);
  if (isCheckpoint(bytes)) {
    const { shape, tactics, state } = decodeCheckpoint(path, bytes);
    return { shape, tactics, fill: (target) => target.set(state) };
  }
  if (!isOwnNetwork(bytes)) throw new InputError(`${path} is neither a checkpoint nor one of Tsubame's own networks`);
  const network = decodeNamed(path, bytes);
  const { shape, tactics } = network;
  return { shape, tactics, fill: (state, unit) => dequantise(new Layout(shape), state, network, unit) };
}

/** A teacher's values leave out its own tactical term, so its student needs the same one. */
export function readTeachersTerm({ evalDir }: Evaluation): Int8Array | undefined {
  if (evalDir === HANDCRAFTED) return undefined;
  const { name, bytes } = openNetworkFile(evalDir || builtInNetworkPath());
  if (!isOwnNetwork(bytes.subarray(0, CHUNK_BYTES))) return undefined;
  return decodeNamed(name, readBytes(name, MAX_FILE_BYTES)).tactics;
}
