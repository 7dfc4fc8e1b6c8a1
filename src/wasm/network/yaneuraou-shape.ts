// Finds out which classic network an nn.bin holds. Its length decides: published files carry wrong hashes and strings.
import { InputError, quote } from "../../base/errors.ts";
import { NETWORK_FAULTS } from "../../base/network-faults.ts";
import { FEATURE_SETS, type FeatureSet } from "./feature-sets.ts";
import { type Header, selfDescription } from "./header.ts";
import { stackFileBytes } from "./layers.ts";

export interface Shape {
  features: FeatureSet;
  width: number;
  firstSize: number;
  secondSize: number;
}

const SHAPES: Shape[] = FEATURE_SETS.flatMap((features) =>
  [256, 512, 768, 1024].flatMap((width) =>
    [8, 16, 32].flatMap((firstSize) => [32, 64, 96].map((secondSize) => ({ features, width, firstSize, secondSize }))),
  ),
);

export function describeShape({ features, width, firstSize, secondSize }: Shape): string {
  return `${features.label} ${width}x2-${firstSize}-${secondSize}`;
}

/** From the transformer's hash on. */
function bodyBytes({ features, width, firstSize, secondSize }: Shape): number {
  return 4 + 2 * width * (features.rows + 1) + stackFileBytes(2 * width, firstSize, firstSize, secondSize);
}

function fileHash({ features, width, firstSize, secondSize }: Shape): number {
  const affine = (hash: number, outputs: number): number => (0xcc03dae4 + outputs) ^ ((hash >>> 1) | (hash << 31));
  const clipped = (hash: number): number => (hash + 0x538d24c7) | 0;
  const layers = affine(clipped(affine(clipped(affine(0xec42e90d ^ (2 * width), firstSize)), secondSize)), 1);
  return (features.hash ^ (2 * width) ^ layers) >>> 0;
}

/** Such a network can have the very length of a supported one. */
function unsupportedKind(description: string): string | undefined {
  const activation = /SCReLU|Pairwise|SqrClippedReLU/.exec(description)?.[0];
  if (activation) return `networks with the activation ${activation}`;
  const features = /Features=([^[(,]*)/.exec(description)?.[1];
  return features === undefined || FEATURE_SETS.some(({ spellings }) => spellings.includes(features))
    ? undefined
    : `networks with the features ${quote(features)}`;
}

/** `warning` is set if the file's own hash disagrees with its length. */
export function identifyShape(length: number, header: Header): { shape: Shape; warning: string | undefined } {
  const { hash, description, bodyOffset } = header;
  const kind = unsupportedKind(description);
  if (kind) throw new InputError(`${kind} are not supported.${selfDescription(description)}`);

  const claimed = SHAPES.find((shape) => fileHash(shape) === hash);
  const fitting = SHAPES.filter((shape) => bodyOffset + bodyBytes(shape) === length);
  const shape = fitting.find((candidate) => fileHash(candidate) === hash) ?? fitting[0];
  if (shape) {
    const isConsistent = hash === 0 || fileHash(shape) === hash;
    const warning = `its hash does not fit its length, so it is read as ${describeShape(shape)}`;
    return { shape, warning: isConsistent ? undefined : warning };
  }
  if (!claimed)
    throw new InputError(
      `it is truncated or has an unsupported shape: no classic network has ${length} bytes.${selfDescription(description)}`,
    );
  const expected = bodyOffset + bodyBytes(claimed);
  if (length < expected) throw new InputError(NETWORK_FAULTS.networkTooShort(length, describeShape(claimed), expected));
  throw new InputError(
    `it is too long: it has ${length} bytes, and a ${describeShape(claimed)} network needs ${expected}`,
  );
}
