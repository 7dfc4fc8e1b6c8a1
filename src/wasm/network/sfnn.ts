// Copies an SFNN into the layout that assembly/eval reads.
import type { Core } from "../core.ts";
import { featureTables, foldKingRows } from "./feature-sets.ts";
import type { ByteSource } from "./files.ts";
import { loadStacks, type StackPlan, stacksBytes } from "./layers.ts";
import { decodeDoubled } from "./leb128.ts";
import { HEADS, Network } from "./network.ts";
import { sfnnName, type SfnnShape } from "./sfnn-shape.ts";
import { layOutStackRule, type ProgressTable, STACK_RULE_BYTES } from "./stack-rule.ts";
import { DEFAULT_FV_SCALE } from "./yaneuraou.ts";

const LANES = 8;
/** One pass of the pairwise kernels. */
const WIDTH_STEP = 128;

/** Each vector of the first half is followed by its partner from the second: see assembly/eval/pairwise.ts. */
function interleavedPlaces(width: number): Uint16Array {
  return Uint16Array.from({ length: width }, (_, column) => {
    const product = column % (width / 2);
    return 2 * product - (product % LANES) + (column < width / 2 ? 0 : LANES);
  });
}

/** Both layers' inputs come in two halves, each of which may be longer in memory than in the file. */
function inHalves(fileHalf: number, loadedHalf: number) {
  const places = Array.from({ length: 2 * fileHalf }, (_, column) =>
    column < fileHalf ? column : column - fileHalf + loadedHalf,
  );
  return { places, count: 2 * loadedHalf };
}

export function loadSfnn(
  core: Core,
  bytes: ByteSource,
  shape: SfnnShape,
  progress: ProgressTable | undefined,
): Network {
  const { features, firstSize, secondSize, stackCount } = shape;
  const width = Math.ceil(shape.width / WIDTH_STEP) * WIDTH_STEP;
  const hasShortcut = Number(shape.hasShortcut);
  const plan: StackPlan = {
    firstInputs: inHalves(shape.width / 2, width / 2),
    firstSize,
    secondInputs: inHalves(firstSize - hasShortcut, firstSize),
    secondSize,
  };
  const room = 2 * width * (features.rows + 1) + stacksBytes(plan, stackCount) + STACK_RULE_BYTES;
  const network = new Network(core, sfnnName(shape), room);
  return network.fill(() => {
    const biases = network.reserveShorts(width);
    const rows = network.reserveShorts(width * features.rows);
    const places = interleavedPlaces(shape.width);
    decodeDoubled(bytes, shape.biases, places, biases);
    decodeDoubled(bytes, shape.weights, places, rows);
    foldKingRows(features, rows);
    network.setFields({
      head: HEADS.stacked,
      width,
      biases: biases.byteOffset,
      rows: rows.byteOffset,
      ...loadStacks(network, bytes, shape.stacksOffset, plan, stackCount),
      stackRule: layOutStackRule(network, shape.rules, progress),
      hasShortcut,
      countsAbsentPieces: 1,
      divisor: DEFAULT_FV_SCALE,
    });
    network.setFeatures(featureTables(features));
  });
}
