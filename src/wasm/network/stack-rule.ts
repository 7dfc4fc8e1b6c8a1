// Lays out an SFNN's bucket rules as assembly/eval/stack-rule.ts reads them, with the table that measures progress.
import { InputError } from "../../base/errors.ts";
import { SQUARE_COUNT } from "../../shogi/pieces.ts";
import type { BucketRules } from "./bucket-rules.ts";
import { NETWORK_FAULTS } from "../../base/network-faults.ts";
import { featureTables, HALF_KP } from "./feature-sets.ts";
import { type ByteSource, copyInto, type NamedFile, viewOf, wordAt } from "./files.ts";
import { HEADER_BYTES, type Network } from "./network.ts";

const ONE = 65536;
const INT_LIMIT = 2 ** 31;
/** A hash, a bias and the weights. */
export const PROGRESS_SECTION_BYTES = 8 + 4 * HALF_KP.rows;
/** Enough for what `layOutStackRule` reserves. */
export const STACK_RULE_BYTES = 4 * HALF_KP.rows + HEADER_BYTES + 2048;

export interface ProgressTable {
  bias: number;
  weights: Int32Array;
  /** The versions of YaneuraOu that read a section have other thresholds for three buckets. */
  isSection: boolean;
}

export function readProgressSection(source: ByteSource, offset: number): ProgressTable {
  const weights = new Int32Array(HALF_KP.rows);
  copyInto(weights, source, offset + 8);
  return { bias: wordAt(source, offset + 4)! | 0, weights, isSection: true };
}

export function readProgressFile({ name, bytes }: NamedFile): ProgressTable {
  const weights = new Int32Array(HALF_KP.rows);
  if (bytes.length !== 8 * weights.length)
    throw new InputError(NETWORK_FAULTS.progressLength(name, bytes.length, 8 * weights.length));
  const view = viewOf(bytes);
  for (let row = 0; row < weights.length; row++) {
    const value = view.getFloat64(8 * row, true);
    if (!Number.isFinite(value)) throw new InputError(NETWORK_FAULTS.progressValue(name, 8 * row));
    const rounded = Math.sign(value) * Math.round(Math.abs(value) * ONE);
    weights[row] = Math.max(-INT_LIMIT, Math.min(INT_LIMIT - 1, rounded));
  }
  return { bias: 0, weights, isSection: false };
}

function table(length: number, entry: (index: number) => number | undefined): number[] {
  return Array.from({ length }, (_, index) => entry(index) ?? 0);
}

function thresholds(buckets: number, isSection: boolean): number[] {
  if (buckets === 3 && isSection) return [-44660, 45810];
  return table(buckets - 1, (index) => Math.round(ONE * Math.log((index + 1) / (buckets - index - 1))));
}

/** As a HalfKP network whose rows are two values wide, so that each holds one i32. */
function layOutProgress(network: Network, { weights }: ProgressTable): number {
  const header = network.reserve(HEADER_BYTES);
  const rows = network.reserveInts(weights.length);
  rows.set(weights);
  network.setFields({ width: 2, rows: rows.byteOffset, countsAbsentPieces: 1 }, header);
  network.setFeatures(featureTables(HALF_KP), header);
  return header;
}

/** Returns its address. */
export function layOutStackRule(network: Network, rules: BucketRules, progress: ProgressTable | undefined): number {
  const { hand, king } = rules;
  const progressBuckets = rules.progress?.buckets ?? 1;
  const words = [
    Math.sqrt(hand?.buckets ?? 1),
    hand?.limit ?? 0,
    Math.sqrt(king?.buckets ?? 1),
    progressBuckets,
    progress ? layOutProgress(network, progress) : 0,
    progress?.bias ?? 0,
    rules.progress?.hasEnteredBucket ? progressBuckets : 0,
    ...table(SQUARE_COUNT, (square) => king?.classOf(square % 9, Math.floor(square / 9))),
    ...table(8, (type) => hand?.weights[type]),
    ...table(128, (total) => hand?.classOf(total)),
    ...thresholds(progressBuckets, progress?.isSection ?? false),
  ];
  const target = network.reserveInts(words.length);
  target.set(words);
  return target.byteOffset;
}
