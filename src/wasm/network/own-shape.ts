// The shape of Tsubame's own networks, and which weights each piece activates. The engine and the trainer share it.
import {
  BISHOP,
  COLORS,
  GOLD,
  HAND_TYPES,
  KING,
  KNIGHT,
  LANCE,
  makePiece,
  PAWN,
  PIECES_IN_SET,
  PROMOTED,
  ROOK,
  SILVER,
  SQUARE_COUNT,
  type Square,
} from "../../shogi/pieces.ts";

export const MODELS = ["layer", "linear"] as const;
export type Model = (typeof MODELS)[number];

/** Each view is mirrored so that its own king stands on files 1–5. */
export const KING_SQUARES = 45;
/** For each king square, one row for the side to move and one for its opponent. */
export const OUTPUT_ROWS = 2 * KING_SQUARES;
export const MAX_WIDTH = 1024;
/** What an accumulator holds for an activation of 1. */
export const ACTIVATION_ONE = 255;

// A network's own tactical term. The file format fixes these, so the tables of assembly/eval/tactics/ must keep to them.
export const TACTICAL_ROWS_PER_SIDE = 7016;
export const TACTICAL_NEURONS = 32;
export const TACTICAL_WEIGHTS = 2 * TACTICAL_ROWS_PER_SIDE * TACTICAL_NEURONS;

export interface OwnShape {
  model: Model;
  /** Values per view: a multiple of 64, or 1 in the linear model. */
  width: number;
  /** By the own king's square: its set of input rows. The linear model adds the other king's rank. */
  kingBuckets: number[];
}

export const LINEAR_SHAPE: OwnShape = {
  model: "linear",
  width: 1,
  kingBuckets: Array.from({ length: KING_SQUARES }, (_, square) => (square % 9) * 9),
};

/** Pieces that share their rows. */
const BOARD_KINDS = [
  [KING],
  [PAWN],
  [LANCE],
  [KNIGHT],
  [SILVER],
  [GOLD, PAWN + PROMOTED, LANCE + PROMOTED, KNIGHT + PROMOTED, SILVER + PROMOTED],
  [BISHOP],
  [ROOK],
  [BISHOP + PROMOTED],
  [ROOK + PROMOTED],
];

/** By feature: which kind of piece it stands for, on the board or in hand. Kind 0 is the own king. */
export const FEATURE_KINDS: number[] = [];

function addKind(features: number): number {
  const kind = (FEATURE_KINDS.at(-1) ?? -1) + 1;
  return FEATURE_KINDS.push(...new Array<number>(features).fill(kind)) - features;
}

/** By piece, with the view's own as Black's: the feature of square 0, and of the first copy in hand. */
export const BOARD_FEATURES = new Array<number>(32).fill(-1);
export const HAND_FEATURES = new Array<number>(32).fill(-1);
for (const types of BOARD_KINDS) {
  for (const color of COLORS) {
    const first = addKind(SQUARE_COUNT);
    for (const type of types) BOARD_FEATURES[makePiece(color, type)] = first;
  }
}
const SQUARE_FEATURES = FEATURE_KINDS.length;
for (const type of HAND_TYPES)
  for (const color of COLORS) HAND_FEATURES[makePiece(color, type)] = addKind(PIECES_IN_SET[type]!);

export const FEATURES = FEATURE_KINDS.length;

export function mirrorSquare(square: Square): Square {
  return 72 - square + 2 * (square % 9);
}

export function mirrorFeature(feature: number): number {
  const square = feature % SQUARE_COUNT;
  return feature < SQUARE_FEATURES ? feature - square + mirrorSquare(square) : feature;
}

export function bucketCount({ model, kingBuckets }: OwnShape): number {
  return Math.max(...kingBuckets) + (model === "linear" ? 9 : 1);
}

/** The input rows come first, bucket by bucket, and then the output rows. */
export function inputRowCount(shape: OwnShape): number {
  return bucketCount(shape) * FEATURES;
}

export function weightCount(shape: OwnShape): number {
  return (inputRowCount(shape) + OUTPUT_ROWS) * shape.width;
}

export function describeOwnShape(shape: OwnShape): string {
  const buckets = bucketCount(shape);
  if (shape.model === "linear") return "Tsubame linear";
  return `Tsubame ${shape.width}x2${buckets > 1 ? ` (${buckets} king buckets)` : ""}`;
}
