// A king that changes its block needs a new accumulator. The last one made for that block is usually a few pieces
// away, which is several times cheaper than summing forty rows.
import { Color } from "../board/piece";
import { Position } from "../board/position";
import { listChanges, TOO_DIFFERENT } from "./changes";
import { listRows, ROW_LIST_BYTES } from "./features";
import { MAX_WIDTH, Network } from "./network";
import { sumRows } from "./row-kernels";
import { exchangeRow, exchangeTwoRows, sumAfresh } from "./rows";

const ENTRIES = 2 * 16;
/** Just under the rows of any network's block, so that neighbouring blocks get different entries. */
const ROWS_PER_ENTRY = 1536;
const NO_BLOCK = -1;

const BLOCKS_BYTES: usize = ENTRIES * 4;
/** An entry is an accumulator, and then the pieces that it sums. */
const ACCUMULATOR_BYTES: usize = 2 * MAX_WIDTH;
const ENTRY_BYTES: usize = ACCUMULATOR_BYTES + ((offsetof<Position>() + 63) & ~63);
export const BLOCK_CACHE_BYTES: usize = 2 * ROW_LIST_BYTES + BLOCKS_BYTES + ENTRIES * ENTRY_BYTES;

let lists: usize = 0;
let blocks: usize = 0;

export function useBlockCache(workspace: usize): void {
  lists = workspace;
  blocks = workspace + 2 * ROW_LIST_BYTES;
}

export function clearBlockCache(): void {
  for (let at: usize = 0; at < BLOCKS_BYTES; at += 16) v128.store(blocks + at, i32x4.splat(NO_BLOCK));
}

function applyChanges(network: Network, sums: usize, changed: usize): void {
  let cursor = lists;
  for (; cursor + 8 <= lists + changed; cursor += 8) {
    const left = cursor + ROW_LIST_BYTES;
    exchangeTwoRows(
      network,
      sums,
      sums,
      load<usize>(left),
      load<usize>(cursor),
      load<usize>(left, 4),
      load<usize>(cursor, 4),
    );
  }
  if (cursor < lists + changed)
    exchangeRow(network, sums, sums, load<usize>(cursor + ROW_LIST_BYTES), load<usize>(cursor));
}

/** Writes the accumulator of `position` to `target`. */
export function sumThroughCache(network: Network, position: Position, view: Color, block: i32, target: usize): void {
  const index = (((block / ROWS_PER_ENTRY) << 1) + view) & (ENTRIES - 1);
  const sums = blocks + BLOCKS_BYTES + index * ENTRY_BYTES;
  const pieces = changetype<Position>(sums + ACCUMULATOR_BYTES);
  const isKnown = load<i32>(blocks + (index << 2)) == block;
  const changed = isKnown ? listChanges(network, pieces, position, view, block, lists) : TOO_DIFFERENT;
  if (changed != TOO_DIFFERENT) applyChanges(network, sums, changed);
  else sumAfresh(network, sums, lists, listRows(network, position, view, block, lists));
  store<i32>(blocks + (index << 2), block);
  pieces.copyPiecesFrom(position);
  // A sum of no rows is a copy, and faster than wasm's own in a shared memory.
  sumRows<i16>(target, sums, lists, lists, <usize>network.width * 2);
}
