// YaneuraOu's feature sets. Any of them can feed a classic network or an SFNN.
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
import { type FeatureTables, MIRRORED } from "./network.ts";
import { KING_SQUARES, mirrorSquare } from "./own-shape.ts";

export interface FeatureSet {
  /** In the shape of a classic network, and in the name of an SFNN. */
  label: string;
  name: string;
  /** In a file's description. */
  spellings: string[];
  hash: number;
  /** Of the file. */
  rows: number;
  /** By the own king's square, which selects a block of this many rows. 0 if there is one block. */
  blockRows: number;
  /** The rows of the own and the other king on square 0, if they have any. */
  kingRows?: readonly [number, number];
  /** Whether a king on files 6–9 mirrors its view. */
  isMirrored?: boolean;
  /** Rows that both kings activate as well. Loading adds them to `kingRows`. */
  sharedKingRows?: number;
}

const PIECE_ROWS = 1548;
const TWO_PLANES = [PIECE_ROWS, PIECE_ROWS + SQUARE_COUNT] as const;
const ONE_PLANE = [PIECE_ROWS, PIECE_ROWS] as const;

function half(label: string, hash: number, blockRows: number, kingRows?: FeatureSet["kingRows"]): FeatureSet {
  const isMirrored = label.includes("_");
  const rows = blockRows * (isMirrored ? KING_SQUARES : SQUARE_COUNT);
  const name = label.replace("_", "").toLowerCase();
  return { label, name, spellings: [label], hash, rows, blockRows, isMirrored, ...(kingRows && { kingRows }) };
}

export const HALF_KP = half("HalfKP", 0x5d69d5b8, PIECE_ROWS);

export const FEATURE_SETS: readonly FeatureSet[] = [
  { label: "K-P", name: "kp", spellings: ["K+P"], hash: 0x3f5717ff, rows: 1710, blockRows: 0, kingRows: TWO_PLANES },
  HALF_KP,
  {
    label: "K-A2",
    name: "ka2",
    spellings: ["K+A2", "K-A2"],
    hash: 0x97d5765e,
    rows: 1791,
    blockRows: 0,
    kingRows: [1629, 1710],
    sharedKingRows: PIECE_ROWS,
  },
  half("HalfKA2", 0x5f234cb8, 1629, ONE_PLANE),
  half("HalfKA_hm2", 0x7f234cb8, 1629, ONE_PLANE),
  half("HalfKA1", 0x5f134cb8, 1710, TWO_PLANES),
  half("HalfKA_hm1", 0x7f134cb8, 1710, TWO_PLANES),
  half("HalfKP_vm", 0x0b6b1d9a, PIECE_ROWS),
];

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

export function featureTables({ blockRows, kingRows, isMirrored }: FeatureSet): FeatureTables {
  const boardRows = new Array<number>(32).fill(-1);
  const handRows = new Array<number>(32).fill(-1);
  for (const color of COLORS) {
    BOARD_GROUPS.forEach((types, group) => {
      for (const type of types)
        boardRows[makePiece(color, type)] = FIRST_BOARD_ROW + (2 * group + color) * SQUARE_COUNT;
    });
    if (kingRows) boardRows[makePiece(color, KING)] = kingRows[color];
    for (const { type, rows } of HAND_ROWS) handRows[makePiece(color, type)] = rows[color];
  }
  const kingBlocks = Array.from({ length: SQUARE_COUNT }, (_, square) =>
    isMirrored && square >= KING_SQUARES ? mirrorSquare(square) * blockRows + MIRRORED : square * blockRows,
  );
  return { kingBlocks, boardRows, handRows };
}

/** Leaves each king with one row, so that its move costs what any other does. Sums wrap, so the result is the same. */
export function foldKingRows({ kingRows = [0, 0], sharedKingRows, rows }: FeatureSet, weights: Int16Array): void {
  if (sharedKingRows === undefined) return;
  const width = weights.length / rows;
  for (const first of kingRows)
    for (let at = 0; at < SQUARE_COUNT * width; at++)
      weights[first * width + at]! += weights[sharedKingRows * width + at]!;
}
