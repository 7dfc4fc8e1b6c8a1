// Turns a layer's weakest neuron into a bonus for each piece, which so costs the search no time. With a lead m in bonuses
// it holds BIAS + m in one view and BIAS − m in the other, and the difference of their squares is linear in m.
import {
  BISHOP,
  BLACK,
  COLORS,
  HAND_TYPES,
  KING,
  makePiece,
  PIECE_NAMES,
  PIECES_IN_SET,
  PROMOTED,
  ROOK,
  SQUARE_COUNT,
} from "../../src/shogi/pieces.ts";
import { MAX_OUTPUT_WEIGHT, type QuantisedNetwork } from "../../src/wasm/network/own-file.ts";
import {
  BOARD_FEATURES,
  FEATURES,
  HAND_FEATURES,
  inputRowCount,
  OUTPUT_ROWS,
} from "../../src/wasm/network/own-shape.ts";

/** In evaluation units. */
type ByPiece = Partial<Record<(typeof PIECE_NAMES)[number], number>>;

export interface PieceBonus {
  /** A promoted minor piece counts as a gold, a horse as a bishop, and a dragon as a rook. */
  onBoard: ByPiece;
  inHand: ByPiece;
}

/** The middle of a neuron's range, and still a byte. */
const BIAS = 127;

function weakestNeuron({ shape, weights }: QuantisedNetwork): number {
  const inputRows = inputRowCount(shape);
  const squares = (neuron: number, first: number, count: number): number => {
    let sum = 0;
    for (let row = first; row < first + count; row++) sum += weights[row * shape.width + neuron]! ** 2;
    return sum;
  };
  const strengths = Array.from(
    { length: shape.width },
    (_, neuron) => squares(neuron, 0, inputRows) * squares(neuron, inputRows, OUTPUT_ROWS),
  );
  return strengths.indexOf(Math.min(...strengths));
}

/** By feature. The own king's row is always active, so it carries the bias. */
function inputWeights({ onBoard, inHand }: PieceBonus, unitsPerStep: number): Int16Array {
  const inputs = new Int16Array(FEATURES);
  const fill = (first: number, count: number, weight: number): Int16Array => inputs.fill(weight, first, first + count);
  fill(BOARD_FEATURES[makePiece(BLACK, KING)]!, SQUARE_COUNT, BIAS);
  for (const color of COLORS) {
    for (const type of HAND_TYPES) {
      const weightFrom = (bonuses: ByPiece): number =>
        (color === BLACK ? 1 : -1) * Math.round((bonuses[PIECE_NAMES[type]!] ?? 0) / unitsPerStep);
      fill(HAND_FEATURES[makePiece(color, type)]!, PIECES_IN_SET[type]!, weightFrom(inHand));
      for (const form of type === BISHOP || type === ROOK ? [type, type + PROMOTED] : [type])
        fill(BOARD_FEATURES[makePiece(color, form)]!, SQUARE_COUNT, weightFrom(onBoard));
    }
  }
  return inputs;
}

/** A lead of more than BIAS steps clips the neuron, and the bonus grows no further. */
export function withPieceBonus(network: QuantisedNetwork, bonus: PieceBonus): QuantisedNetwork {
  const { shape, scale } = network;
  const neuron = weakestNeuron(network);
  const inputs = inputWeights(bonus, (4 * BIAS * MAX_OUTPUT_WEIGHT) / scale);
  const inputRows = inputRowCount(shape);
  const weights = network.weights.slice();
  for (let row = 0; row < inputRows; row++) weights[row * shape.width + neuron] = inputs[row % FEATURES]!;
  for (let row = 0; row < OUTPUT_ROWS; row++)
    weights[(inputRows + row) * shape.width + neuron] = row % 2 === 0 ? MAX_OUTPUT_WEIGHT : -MAX_OUTPUT_WEIGHT;
  return { ...network, weights };
}
