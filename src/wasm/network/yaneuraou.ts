// Copies one of YaneuraOu's networks into the layout that assembly/eval reads.
import type { Core } from "../core.ts";
import {
  BISHOP,
  COLORS,
  GOLD,
  KING,
  KNIGHT,
  LANCE,
  makePiece,
  PAWN,
  PROMOTED,
  ROOK,
  SILVER,
  SQUARE_COUNT,
} from "../../shogi/pieces.ts";
import { type FeatureTables, HEADS, Network } from "./network.ts";
import { describeShape, type Identified, rowCount, type Shape } from "./yaneuraou-shape.ts";

export const DEFAULT_FV_SCALE = 16;

const PIECE_ROWS = 1548;
const BLOCK_OUTPUTS = 32;

/** In row order. Each group has 81 rows for a friend, then 81 for an enemy. */
const BOARD_GROUPS = [
  [PAWN],
  [LANCE],
  [KNIGHT],
  [SILVER],
  [GOLD, PAWN + PROMOTED, LANCE + PROMOTED, KNIGHT + PROMOTED, SILVER + PROMOTED],
  [BISHOP],
  [BISHOP + PROMOTED],
  [ROOK],
  [ROOK + PROMOTED],
];
const FIRST_BOARD_ROW = 90;
const HAND_ROWS = [
  { type: PAWN, rows: [1, 20] },
  { type: LANCE, rows: [39, 44] },
  { type: KNIGHT, rows: [49, 54] },
  { type: SILVER, rows: [59, 64] },
  { type: GOLD, rows: [69, 74] },
  { type: BISHOP, rows: [79, 82] },
  { type: ROOK, rows: [85, 88] },
] as const;

function featureTables({ features }: Shape): FeatureTables {
  const boardRows = new Array<number>(32).fill(-1);
  const handRows = new Array<number>(32).fill(-1);
  for (const color of COLORS) {
    BOARD_GROUPS.forEach((types, group) => {
      for (const type of types)
        boardRows[makePiece(color, type)] = FIRST_BOARD_ROW + (2 * group + color) * SQUARE_COUNT;
    });
    if (features === "K-P") boardRows[makePiece(color, KING)] = PIECE_ROWS + color * SQUARE_COUNT;
    for (const { type, rows } of HAND_ROWS) handRows[makePiece(color, type)] = rows[color];
  }
  const kingBlocks = Array.from({ length: SQUARE_COUNT }, (_, square) =>
    features === "HalfKP" ? square * PIECE_ROWS : 0,
  );
  return { kingBlocks, boardRows, handRows };
}

/** From the file's [output][input] bytes to [block of outputs][pair of inputs][output][2]. */
function widenByPairs(source: Int8Array, outputs: number, inputs: number, target: Int16Array): void {
  const stride = source.length / outputs;
  const blockOutputs = Math.min(outputs, BLOCK_OUTPUTS);
  for (let output = 0; output < outputs; output++) {
    const start = Math.floor(output / blockOutputs) * blockOutputs * inputs + (output % blockOutputs) * 2;
    for (let input = 0; input < inputs; input++)
      target[start + (input >> 1) * blockOutputs * 2 + (input & 1)] = source[output * stride + input]!;
  }
}

export function loadYaneuraOuNetwork(core: Core, bytes: Uint8Array, { shape, bodyOffset }: Identified): Network {
  const { width, firstSize, secondSize } = shape;
  const network = new Network(core, describeShape(shape), bytes.length + 2 * width * firstSize + 16384);
  let offset = bodyOffset;
  const take = (count: number): Uint8Array => bytes.subarray(offset, (offset += count));
  const copy = (count: number): number => {
    // The kernels read a whole block of biases even from a smaller layer.
    const address = network.reserve(Math.max(count, 4 * BLOCK_OUTPUTS));
    core.bytes.set(take(count), address);
    return address;
  };
  const widen = (outputs: number, inputs: number): number => {
    const source = take(outputs * Math.max(inputs, 32));
    const address = network.reserve(outputs * inputs * 2);
    const target = new Int16Array(core.memory.buffer, address, outputs * inputs);
    widenByPairs(new Int8Array(source.buffer, source.byteOffset, source.length), outputs, inputs, target);
    return address;
  };
  const takeInt = (): number => new DataView(bytes.buffer, take(4).byteOffset).getInt32(0, true);

  takeInt();
  const transformer = { biases: copy(2 * width), rows: copy(2 * width * rowCount(shape)) };
  takeInt();
  network.setFields({
    head: HEADS.dense,
    ...transformer,
    firstBiases: copy(4 * firstSize),
    firstWeights: widen(firstSize, 2 * width),
    secondBiases: copy(4 * secondSize),
    secondWeights: widen(secondSize, firstSize),
    outputBias: takeInt(),
    outputWeights: widen(1, secondSize),
    width,
    firstSize,
    secondSize,
    countsAbsentPieces: 1,
    divisor: DEFAULT_FV_SCALE,
  });
  network.setFeatures(featureTables(shape));
  return network;
}
