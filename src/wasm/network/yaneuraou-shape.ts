// Finds out which network an nn.bin holds. Its length decides: published files carry wrong hashes and wrong strings.
import { InputError, quote } from "../../base/errors.ts";

export interface Shape {
  features: "K-P" | "HalfKP";
  width: number;
  firstSize: number;
  secondSize: number;
}

export interface Identified {
  shape: Shape;
  /** Where the transformer's hash lies. */
  bodyOffset: number;
  /** Set if the file's own description disagrees with its length. */
  warning: string | undefined;
}

const VERSION = 0x7af32f16;
const HEADER_BYTES = 12;
const MAX_DESCRIPTION_BYTES = 65536;
const FEATURE_SETS = {
  "K-P": { rows: 1710, hash: 0x3f5717ff },
  HalfKP: { rows: 125388, hash: 0x5d69d5b8 },
};
const LAYER_STACK_FILE_HASHES = [0x3c203b32, 0x5370697d];
const LAYER_STACK_TRANSFORMER_HASH = 0x5f134ab8;

const SHAPES: Shape[] = (["K-P", "HalfKP"] as const).flatMap((features) =>
  [256, 512, 768, 1024].flatMap((width) =>
    [8, 16, 32].flatMap((firstSize) => [32, 64, 96].map((secondSize) => ({ features, width, firstSize, secondSize }))),
  ),
);

export function rowCount(shape: Shape): number {
  return FEATURE_SETS[shape.features].rows;
}

export function describeShape({ features, width, firstSize, secondSize }: Shape): string {
  return `${features} ${width}x2-${firstSize}-${secondSize}`;
}

/** The file's length without its description. */
function fileBytes(shape: Shape): number {
  const { width, firstSize, secondSize } = shape;
  return 24 + 2 * width * (rowCount(shape) + 1) + firstSize * (4 + 2 * width) + secondSize * (4 + 32) + secondSize;
}

function fileHash({ features, width, firstSize, secondSize }: Shape): number {
  const affine = (hash: number, outputs: number): number => (0xcc03dae4 + outputs) ^ ((hash >>> 1) | (hash << 31));
  const clipped = (hash: number): number => (hash + 0x538d24c7) | 0;
  const layers = affine(clipped(affine(clipped(affine(0xec42e90d ^ (2 * width), firstSize)), secondSize)), 1);
  return (FEATURE_SETS[features].hash ^ (2 * width) ^ layers) >>> 0;
}

function ascii(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "?")).join("");
}

function unsupportedKind(
  bytes: Uint8Array,
  view: DataView,
  description: string,
  bodyOffset: number,
): string | undefined {
  const isLayerStack =
    ascii(bytes.subarray(bodyOffset + 4, bodyOffset + 21)) === "COMPRESSED_LEB128" ||
    /SFNN|LayerStack|SqrClippedReLU/.test(description) ||
    LAYER_STACK_FILE_HASHES.includes(view.getUint32(4, true)) ||
    view.getUint32(bodyOffset, true) === LAYER_STACK_TRANSFORMER_HASH;
  if (isLayerStack) return "SFNN (layer-stack) networks";
  const activation = /SCReLU|Pairwise/.exec(description)?.[0];
  if (activation) return `networks with the activation ${activation}`;
  const features = /Features=([^[(,]*)/.exec(description)?.[1];
  return features === undefined || features === "HalfKP" || features === "K+P"
    ? undefined
    : `networks with the features ${quote(features)}`;
}

export function identifyShape(bytes: Uint8Array): Identified {
  if (bytes.length < HEADER_BYTES)
    throw new InputError(`it is truncated: ${bytes.length} bytes are too few for a network's header`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const version = view.getUint32(0, true);
  const descriptionBytes = view.getUint32(8, true);
  const bodyOffset = HEADER_BYTES + descriptionBytes;
  const description = descriptionBytes > MAX_DESCRIPTION_BYTES ? "" : ascii(bytes.subarray(HEADER_BYTES, bodyOffset));
  const quoted = description && ` It describes itself as ${quote(description, 400)}.`;
  if (version !== VERSION) {
    throw new InputError(
      `it is not a supported network: its version is 0x${version.toString(16)}, not 0x${VERSION.toString(16)}.${quoted}`,
    );
  }
  if (bodyOffset + 4 > bytes.length)
    throw new InputError(`it is truncated: it ends inside its header, after ${bytes.length} bytes`);
  const kind = unsupportedKind(bytes, view, description, bodyOffset);
  if (kind) throw new InputError(`${kind} are not supported, only K-P and HalfKP.${quoted}`);

  const hash = view.getUint32(4, true);
  const claimed = SHAPES.find((shape) => fileHash(shape) === hash);
  const fitting = SHAPES.filter((shape) => fileBytes(shape) + descriptionBytes === bytes.length);
  const shape = fitting.find((candidate) => candidate === claimed) ?? fitting[0];
  if (shape) {
    const isConsistent = hash === 0 || shape === claimed;
    return {
      shape,
      bodyOffset,
      warning: isConsistent ? undefined : `its hash does not fit its length, so it is read as ${describeShape(shape)}`,
    };
  }
  if (!claimed)
    throw new InputError(
      `it is truncated or has an unsupported shape: no K-P or HalfKP network has ${bytes.length} bytes.${quoted}`,
    );
  const expected = fileBytes(claimed) + descriptionBytes;
  const fault = bytes.length < expected ? "truncated" : "too long";
  throw new InputError(
    `it is ${fault}: it has ${bytes.length} bytes, and a ${describeShape(claimed)} network needs ${expected}`,
  );
}
