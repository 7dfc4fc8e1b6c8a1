// The file format of Tsubame's own networks: see docs/training-formats.md.
import { crc32 } from "../../base/crc32.ts";
import { InputError } from "../../base/errors.ts";
import { checkFormatVersion } from "../../base/format-version.ts";
import {
  KING_SQUARES,
  LINEAR_SHAPE,
  MAX_WIDTH,
  MODELS,
  OUTPUT_ROWS,
  type OwnShape,
  TACTICAL_NEURONS,
  TACTICAL_WEIGHTS,
  weightCount,
} from "./own-shape.ts";
import { packRows, unpackRows } from "./rice-code.ts";

const MAGIC = new TextEncoder().encode("TSUBNNUE");
/** A network without a tactical term is written as the first version, which every release reads. */
const VERSIONS = { plain: 1, withTactics: 2 };
const AT = { version: 8, checksum: 12, length: 16, model: 20, width: 24, scale: 28, kingBuckets: 32 };
const HEADER_BYTES = AT.kingBuckets + KING_SQUARES;
/** Nearly every weight fits a byte. This one announces a weight that takes the next two. */
const ESCAPE = -128;
export const MAX_OUTPUT_WEIGHT = 127;

export interface QuantisedNetwork {
  shape: OwnShape;
  /** The raw output per unit of value. */
  scale: number;
  /** Row by row. */
  weights: Int16Array;
  /** Its own tactical term, row by row. Without one a layer takes the built-in term. */
  tactics?: Int8Array | undefined;
}

export function isOwnNetwork(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, index) => bytes[index] === byte);
}

export function encodeNetwork({ shape, scale, weights, tactics }: QuantisedNetwork): Uint8Array {
  const term = tactics ? packRows(tactics, TACTICAL_NEURONS) : [];
  const bytes = new Uint8Array(HEADER_BYTES + 3 * weights.length + term.length);
  const view = new DataView(bytes.buffer);
  let length = HEADER_BYTES;
  for (const weight of weights) {
    const isSmall = Math.abs(weight) < -ESCAPE;
    view.setInt8(length, isSmall ? weight : ESCAPE);
    if (!isSmall) view.setInt16(length + 1, weight, true);
    length += isSmall ? 1 : 3;
  }
  bytes.set(term, length);
  length += term.length;
  bytes.set(MAGIC);
  bytes.set(shape.kingBuckets, AT.kingBuckets);
  view.setUint32(AT.version, tactics ? VERSIONS.withTactics : VERSIONS.plain, true);
  view.setUint32(AT.length, length, true);
  view.setUint32(AT.model, MODELS.indexOf(shape.model), true);
  view.setUint32(AT.width, shape.width, true);
  view.setUint32(AT.scale, scale, true);
  view.setUint32(AT.checksum, crc32(bytes.subarray(AT.length, length)), true);
  return bytes.slice(0, length);
}

function readShape(bytes: Uint8Array, word: (at: number) => number): OwnShape {
  const model = MODELS[word(AT.model)];
  if (!model) throw new InputError(`byte ${AT.model}: model ${word(AT.model)} needs a newer Tsubame`);
  if (model === "linear") return LINEAR_SHAPE;
  const width = word(AT.width);
  if (width === 0 || width % 64 !== 0 || width > MAX_WIDTH)
    throw new InputError(`byte ${AT.width}: the width is ${width}, not a multiple of 64 up to ${MAX_WIDTH}`);
  return { model, width, kingBuckets: [...bytes.subarray(AT.kingBuckets, HEADER_BYTES)] };
}

function readWeights(bytes: Uint8Array, count: number, hasTactics: boolean): Omit<QuantisedNetwork, "shape" | "scale"> {
  const misfit = (): InputError => new InputError(`the bytes from ${HEADER_BYTES} on are not its ${count} weights`);
  if (count > bytes.length) throw misfit();
  const signed = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const weights = new Int16Array(count);
  let at = HEADER_BYTES;
  for (let index = 0; index < count; index++) {
    const byte = signed[at++]!;
    weights[index] = byte === ESCAPE ? bytes[at++]! | (signed[at++]! << 8) : byte;
  }
  const tactics = hasTactics ? unpackRows(bytes.subarray(at), TACTICAL_NEURONS, TACTICAL_WEIGHTS) : undefined;
  if (hasTactics ? !tactics : at !== bytes.length) throw misfit();
  return { weights, tactics };
}

export function decodeNetwork(bytes: Uint8Array): QuantisedNetwork {
  if (bytes.length < HEADER_BYTES) throw new InputError(`it is cut off at byte ${bytes.length}, inside its header`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => view.getUint32(at, true);
  checkFormatVersion("it", word(AT.version), VERSIONS.withTactics, 1);
  if (word(AT.length) !== bytes.length)
    throw new InputError(`it ends at byte ${bytes.length}, but its header says ${word(AT.length)}`);
  if (word(AT.checksum) !== crc32(bytes.subarray(AT.length)))
    throw new InputError(`it is damaged: the checksum of bytes ${AT.length} to ${bytes.length} is wrong`);

  const shape = readShape(bytes, word);
  const scale = word(AT.scale);
  if (scale === 0 || scale >= 2 ** 31) throw new InputError(`byte ${AT.scale}: the scale is ${scale}`);
  const { weights, tactics } = readWeights(bytes, weightCount(shape), word(AT.version) === VERSIONS.withTactics);
  const outputs = weights.subarray(-OUTPUT_ROWS * shape.width);
  if (shape.model === "layer" && outputs.some((weight) => Math.abs(weight) > MAX_OUTPUT_WEIGHT))
    throw new InputError(`an output weight lies outside ±${MAX_OUTPUT_WEIGHT}`);
  return { shape, scale, weights, tactics };
}
