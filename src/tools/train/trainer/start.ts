// Where a run's weights come from: its own checkpoint, another network or checkpoint, or chance.
import { existsSync, statSync } from "node:fs";
import { InputError, withPlace } from "../../../base/errors.ts";
import { fingerprintOf } from "../../../node/evaluation.ts";
import { readBytes } from "../../../node/files.ts";
import { decodeNetwork, isOwnNetwork } from "../../../wasm/network/own-file.ts";
import { describeOwnShape, type OwnShape } from "../../../wasm/network/own-shape.ts";
import { checkOrigin, type Origin } from "../data/game-file.ts";
import { InputFile } from "../data/input-file.ts";
import { type Checkpoint, decodeCheckpoint, isCheckpoint } from "./checkpoint.ts";
import { Layout } from "./layout.ts";
import type { Settings } from "./settings.ts";
import { dequantise } from "./weights.ts";

const MAX_FILE_BYTES = 2 ** 30;

export interface StartingWeights {
  shape: OwnShape;
  /** Writes them into a zeroed state. */
  fill(state: Float32Array, valueUnit: number): void;
}

/** Reads a checkpoint, or one of Tsubame's own networks. */
export function readStartingWeights(path: string): StartingWeights {
  const bytes = readBytes(path, MAX_FILE_BYTES);
  if (isCheckpoint(bytes)) {
    const { shape, state } = decodeCheckpoint(path, bytes);
    return { shape, fill: (target) => target.set(state) };
  }
  if (!isOwnNetwork(bytes)) throw new InputError(`${path} is neither a checkpoint nor one of Tsubame's own networks`);
  const network = withPlace(`cannot load the network ${path}`, () => decodeNetwork(bytes));
  return { shape: network.shape, fill: (state, unit) => dequantise(new Layout(network.shape), state, network, unit) };
}

/** What must not change when a run is continued. Its length may. */
export function originOf(settings: Settings): Origin {
  const { shape, data, teacher, epochSize, ...plain } = settings;
  return {
    shape: describeOwnShape(shape),
    dataBytes: data.map((path) => statSync(path).size).join("+") || "none",
    teacher: teacher ? fingerprintOf(teacher) : "none",
    epochSize: epochSize ?? "unset",
    ...Object.fromEntries(Object.entries(plain).filter(([key]) => key !== "epochs" && key !== "earlyStop")),
  };
}

/** The checkpoint of an earlier run with the same origin, if there is one. */
export function readOwnCheckpoint(path: string, origin: Origin): Checkpoint | undefined {
  if (!existsSync(path)) return undefined;
  const checkpoint = decodeCheckpoint(path, readBytes(path, MAX_FILE_BYTES));
  checkOrigin(path, checkpoint.origin, origin);
  return checkpoint;
}

/** A slip of the hand must not cost the user a data file, or a network of another kind. */
export function checkReplaceable(out: string): void {
  if (!existsSync(out)) return;
  const file = new InputFile(out);
  const start = file.read(0, 8);
  file.close();
  if (start.length > 0 && !isOwnNetwork(start))
    throw new InputError(`${out} exists and is not one of Tsubame's own networks: choose another name`);
}
