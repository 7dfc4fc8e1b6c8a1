// The samples that assembly/dev/line-sampler.ts writes, as cases for the tactical term.
import { readFileSync } from "node:fs";
import { lookAhead, VALUE_UNIT } from "../../src/tools/train/data/look-ahead.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { loadSampler, type SamplerExports } from "./sampler.ts";
import { sigmoid } from "./tiny-network.ts";

export const LINE_SAMPLE_BYTES = 98;
const FIELDS = { opensLine: 0, isQuiet: 2, value: 4, score: 6 };

/** How much of a target comes from the next position's. Later searches know more, but also hold later mistakes. */
const LOOK_AHEAD = 0.8;
/** Beyond this the game is decided. */
const LARGEST_VALUE = 3500;

const core = loadSampler();
const sampler = new LocalSearch(core, 1).searcher.exports as unknown as SamplerExports;
const scratch = new Board(core);
const sampleAt = core.heap.allocate(LINE_SAMPLE_BYTES);
const ROWS_PER_SIDE = sampler.tacticalRowsPerSide();
/**
 * A best move leaves the other side less than most moves of a search do. This row, which is not stored, takes up the
 * difference.
 */
export const AFTER_BEST_MOVE = 2 * ROWS_PER_SIDE;
export const ROW_COUNT = AFTER_BEST_MOVE + 1;

/** One file's quiet positions. There are millions, so they share arrays. */
export interface Cases {
  count: number;
  /** A case's rows end where the next one's start. */
  starts: Uint32Array;
  rows: Uint16Array;
  /** The network's, in VALUE_UNITs. */
  values: Float32Array;
  winRates: Float32Array;
}

function* linesOf(bytes: Buffer): Generator<number[]> {
  const line: number[] = [];
  for (let at = 0; at + LINE_SAMPLE_BYTES <= bytes.length; at += LINE_SAMPLE_BYTES) {
    if (bytes.readInt16LE(at + FIELDS.opensLine)) yield line.splice(0);
    line.push(at);
  }
  yield line;
}

/** Returns the end of what it wrote. */
function writeRows(sample: Uint8Array, rows: Uint16Array, end: number): number {
  core.bytes.set(sample, sampleAt);
  const listing = new Uint32Array(core.memory.buffer, sampler.rowsOfSample(sampleAt, scratch.address), 3);
  const [start = 0, middle = 0, last = 0] = listing;
  const listed = new Uint16Array(core.memory.buffer, start, (last - start) / 2);
  listed.forEach((row, index) => (rows[end + index] = row + (start + 2 * index < middle ? 0 : ROWS_PER_SIDE)));
  return end + listed.length;
}

export function readCases(path: string): Cases {
  const bytes = readFileSync(path);
  const most = Math.floor(bytes.length / LINE_SAMPLE_BYTES);
  const [starts, rows] = [new Uint32Array(most + 1), new Uint16Array(128 * most)];
  const [values, winRates] = [new Float32Array(most), new Float32Array(most)];
  let count = 0;
  for (const line of linesOf(bytes)) {
    const scores = line.map((at) => bytes.readInt16LE(at + FIELDS.score));
    const targets = lookAhead(scores, LOOK_AHEAD);
    line.forEach((at, ply) => {
      const value = bytes.readInt16LE(at + FIELDS.value);
      if (!bytes.readInt16LE(at + FIELDS.isQuiet) || Math.abs(value) > LARGEST_VALUE) return;
      values[count] = value / VALUE_UNIT;
      winRates[count] = sigmoid(targets[ply]! / VALUE_UNIT);
      starts[count + 1] = writeRows(bytes.subarray(at, at + LINE_SAMPLE_BYTES), rows, starts[count]!);
      count++;
      if (ply > 0) rows[starts[count]!++] = AFTER_BEST_MOVE;
    });
  }
  return { count, starts, rows, values, winRates };
}
