// Turns positions into samples. The features are the engine's own: `rowMap` is a network whose every "row" is four
// bytes that name a row of the trainer.
import { countInHand } from "../board/hand";
import { BLACK, Color, GOLD, makePiece, NO_PIECE, PAWN, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { SQUARE_COUNT } from "../board/square";
import { blockOf, boardRow, handRow, listRow, listRows, outputRow, ROW_LIST_BYTES } from "../eval/features";
import { linearBlockOf } from "../eval/linear";
import { Head, Network } from "../eval/network";
import { Batch, NO_PARENT, ViewRows } from "./batch";
import { squash } from "./loss";

/** With more changes than this, a complete list is cheaper. */
const MAX_SWAP_BYTES: usize = 16 * 4;
const SQUARES_AT = offsetof<Position>("squares0");

// Each thread makes its samples in a memory of its own.
const PREVIOUS = memory.data(<i32>offsetof<Position>(), 16);
const ARRIVED = memory.data(<i32>ROW_LIST_BYTES, 16);
const LEFT = memory.data(<i32>ROW_LIST_BYTES, 16);

let rowMap: usize = 0;

export function useRowMap(network: usize): void {
  rowMap = network;
}

function blockFor(network: Network, position: Position, view: Color): i32 {
  return network.head == Head.Linear ? linearBlockOf(network, position, view) : blockOf(network, position, view);
}

/** Fills ARRIVED and LEFT. Returns the length of each, or −1 if they differ in length. */
function listChanges(network: Network, before: Position, after: Position, view: Color, block: i32): isize {
  let arrived = ARRIVED;
  let left = LEFT;
  for (let first = 0; first < SQUARE_COUNT; first += 16) {
    const unequal = i8x16.ne(
      v128.load(before.address + first, SQUARES_AT),
      v128.load(after.address + first, SQUARES_AT),
    );
    for (let bits = i8x16.bitmask(unequal) & (first < 80 ? 0xffff : 1); bits != 0; bits &= bits - 1) {
      const square = first + ctz(bits);
      const was = before.pieceOn(square);
      const is = after.pieceOn(square);
      if (was != NO_PIECE) left = listRow(left, boardRow(network, block, view, was, square));
      if (is != NO_PIECE) arrived = listRow(arrived, boardRow(network, block, view, is, square));
    }
  }
  for (let color = BLACK; color <= WHITE; color++) {
    if (before.handOf(color) == after.handOf(color)) continue;
    for (let type = PAWN; type <= GOLD; type++) {
      const piece = makePiece(color, type);
      const had = countInHand(before.handOf(color), type);
      const has = countInHand(after.handOf(color), type);
      for (let copy = had; copy < has; copy++) arrived = listRow(arrived, handRow(network, block, view, piece, copy));
      for (let copy = has; copy < had; copy++) left = listRow(left, handRow(network, block, view, piece, copy));
    }
  }
  return arrived - ARRIVED == left - LEFT ? <isize>(left - LEFT) : -1;
}

function writeRows(batch: Batch, rows: ViewRows, position: Position, view: Color): void {
  const network = changetype<Network>(rowMap);
  const previous = changetype<Position>(PREVIOUS);
  const block = blockFor(network, position, view);
  const carriesOver = batch.count > 0 && blockFor(network, previous, view) == block;
  const changed = <usize>(carriesOver ? listChanges(network, previous, position, view, block) : -1);
  let cursor = batch.address + batch.size;
  rows.isComplete = u32(changed > MAX_SWAP_BYTES);
  if (rows.isComplete) {
    const end = listRows(network, position, view, block, cursor);
    for (; cursor < end; cursor += 4) store<u32>(cursor, load<u32>(load<usize>(cursor)));
  } else {
    for (let at: usize = 0; at < changed; at += 4, cursor += 8) {
      store<u32>(cursor, load<u32>(load<usize>(ARRIVED + at)));
      store<u32>(cursor, load<u32>(load<usize>(LEFT + at)), 4);
    }
  }
  rows.outputRow = load<u32>(outputRow(network, position, view));
  rows.start = batch.size;
  rows.end = batch.size = <u32>(cursor - batch.address);
}

/**
 * Adds a position, which must have both kings, and returns its index; NO_PARENT if the batch is full.
 * `resultShift` is added to the squashed score.
 */
export function addSample(batch: Batch, position: Position, score: f32, resultShift: f32, parent: i32): i32 {
  if (batch.count == batch.capacity) return NO_PARENT;
  const sample = batch.sample(batch.count);
  sample.target = squash(score) + resultShift;
  sample.side = position.side;
  sample.parent = parent;
  writeRows(batch, sample.rowsOf(BLACK), position, BLACK);
  writeRows(batch, sample.rowsOf(WHITE), position, WHITE);
  changetype<Position>(PREVIOUS).copyPiecesFrom(position);
  return batch.count++;
}
