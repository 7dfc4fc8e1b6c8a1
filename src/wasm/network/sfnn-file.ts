// Measures an SFNN's nn.bin. Its hashes are the same for every shape, and its description leaves most of the shape out.
import { InputError } from "../../base/errors.ts";
import { NETWORK_FAULTS } from "../../base/network-faults.ts";
import { FEATURE_SETS, type FeatureSet } from "./feature-sets.ts";
import { type ByteSource, wordAt } from "./files.ts";
import { type Header, selfDescription } from "./header.ts";
import { padded, stackFileBytes } from "./layers.ts";
import { type Block, hasBlockAt, measureBlock } from "./leb128.ts";
import { PROGRESS_SECTION_BYTES } from "./stack-rule.ts";

const FILE_HASHES = [0x3c203b32, 0x5370697d];
const TRANSFORMER_HASH = 0x5f134ab8;
const PROGRESS_HASH = 0x6f50524f;
const STACK_HASH = 0x6333718a;
/** MAX_WIDTH in assembly/eval/network.ts. */
const MAX_WIDTH = 4096;
const FIRST_SIZES = [8, 16, 24, 32];
const SECOND_SIZES = [16, 32, 64, 96, 128];

export interface SfnnLayout {
  features: FeatureSet;
  width: number;
  /** With the shortcut, if there is one. */
  firstSize: number;
  secondSize: number;
  stackCount: number;
  stackBytes: number;
  biases: Block;
  weights: Block;
  progressOffset: number | undefined;
  stacksOffset: number;
}

/** Any sign will do, so that a damaged SFNN is reported as one. */
export function isSfnn(bytes: ByteSource, { hash, description, bodyOffset }: Header): boolean {
  return (
    hasBlockAt(bytes, bodyOffset + 4) ||
    /SFNN|LayerStack/.test(description) ||
    FILE_HASHES.includes(hash) ||
    wordAt(bytes, bodyOffset) === TRANSFORMER_HASH
  );
}

function measureStacks(bytes: ByteSource, stacksOffset: number, width: number, description: string) {
  const rest = bytes.length - stacksOffset;
  const stated = Number(/LayerStack=(\d+)/.exec(description)?.[1] ?? 0);
  const beginsEveryStack = (stackBytes: number): boolean => {
    for (let at = stacksOffset; at + 4 <= bytes.length; at += stackBytes)
      if (wordAt(bytes, at) !== STACK_HASH) return false;
    return true;
  };
  const candidates = FIRST_SIZES.flatMap((firstSize) =>
    SECOND_SIZES.map((secondSize) => {
      const stackBytes = stackFileBytes(width, firstSize, 2 * firstSize, secondSize);
      return { firstSize, secondSize, stackBytes, stackCount: rest / stackBytes };
    }),
  ).filter(({ stackBytes }) => beginsEveryStack(stackBytes));
  const found = candidates.find(({ stackCount }) => stackCount >= 1 && Number.isInteger(stackCount));
  if (found && found.stackCount >= stated) return found;
  const stacksBegun = Math.max(...candidates.map(({ stackCount }) => stackCount));
  if (found || (candidates.length > 0 && stacksBegun < (stated || Infinity)))
    throw new InputError(NETWORK_FAULTS.networkCutOff(bytes.length, "layers"));
  throw new InputError(
    `it is too long or has unsupported layers: its last ${rest} bytes are not equal stacks of ` +
      `${FIRST_SIZES.join(", ")} and then ${SECOND_SIZES.join(", ")} outputs.${selfDescription(description)}`,
  );
}

export function measureSfnn(bytes: ByteSource, { description, bodyOffset }: Header): SfnnLayout {
  const unsupported = (what: string): InputError =>
    new InputError(`SFNN networks ${what} are not supported.${selfDescription(description)}`);
  const biases = measureBlock(bytes, bodyOffset + 4, "biases");
  const width = biases.count;
  if (width === 0 || width % 32 !== 0 || width > MAX_WIDTH)
    throw unsupported(`of width ${width}, which is not a multiple of 32 up to ${MAX_WIDTH},`);
  const weights = measureBlock(bytes, biases.end, "weights");
  const features = FEATURE_SETS.find(({ rows }) => rows * width === weights.count);
  if (!features) throw unsupported(`whose features have ${weights.count / width} rows`);

  const hasSection = wordAt(bytes, weights.end) === PROGRESS_HASH;
  const stacksOffset = weights.end + (hasSection ? PROGRESS_SECTION_BYTES : 0);
  const progressOffset = hasSection ? weights.end : undefined;
  const stacks = measureStacks(bytes, stacksOffset, width, description);
  return { features, width, ...stacks, biases, weights, progressOffset, stacksOffset };
}

/** A shortcut leaves the second layer two inputs fewer, and the trainer pads with zeros. */
export function seemsToHaveShortcut(bytes: ByteSource, layout: SfnnLayout): boolean {
  const { width, firstSize, secondSize, stackBytes } = layout;
  const stride = padded(2 * firstSize);
  for (let stack = layout.stacksOffset; stack < bytes.length; stack += stackBytes) {
    const start = stack + 4 + firstSize * (4 + width) + 4 * secondSize;
    const weights = bytes.subarray(start, start + secondSize * stride);
    for (let at = 2 * firstSize - 2; at < weights.length; at += stride)
      if (weights[at] || weights[at + 1]) return false;
  }
  return true;
}
