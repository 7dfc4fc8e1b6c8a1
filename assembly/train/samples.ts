// Turns positions into samples. The features are the engine's own: `rowMap` is a network whose every "row" is four
// bytes that name a row of the trainer.
import { BLACK, Color, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { listChanges, TOO_DIFFERENT } from "../eval/changes";
import { blockOf, listRows, outputRow, ROW_LIST_BYTES } from "../eval/features";
import { linearBlockOf } from "../eval/linear";
import { Head, Network } from "../eval/network";
import { tacticalValue } from "../eval/tactics/tactics";
import { Batch, NO_PARENT, ViewRows } from "./batch";
import { squash, valueUnit } from "./loss";

// Each thread makes its samples in a memory of its own.
const PREVIOUS = memory.data(<i32>offsetof<Position>(), 16);
const CHANGES = memory.data(2 * <i32>ROW_LIST_BYTES, 16);

let rowMap: usize = 0;

export function useRowMap(network: usize): void {
  rowMap = network;
}

function blockFor(network: Network, position: Position, view: Color): i32 {
  return network.head == Head.Linear ? linearBlockOf(network, position, view) : blockOf(network, position, view);
}

function writeRows(batch: Batch, rows: ViewRows, position: Position, view: Color): void {
  const network = changetype<Network>(rowMap);
  const previous = changetype<Position>(PREVIOUS);
  const block = blockFor(network, position, view);
  const carriesOver = batch.count > 0 && blockFor(network, previous, view) == block;
  const changed = carriesOver ? listChanges(network, previous, position, view, block, CHANGES) : TOO_DIFFERENT;
  let cursor = batch.address + batch.size;
  rows.isComplete = u32(changed == TOO_DIFFERENT);
  if (rows.isComplete) {
    const end = listRows(network, position, view, block, cursor);
    for (; cursor < end; cursor += 4) store<u32>(cursor, load<u32>(load<usize>(cursor)));
  } else {
    for (let at: usize = 0; at < changed; at += 4, cursor += 8) {
      store<u32>(cursor, load<u32>(load<usize>(CHANGES + at)));
      store<u32>(cursor, load<u32>(load<usize>(CHANGES + ROW_LIST_BYTES + at)), 4);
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
  sample.offset = 0;
  sample.side = position.side;
  sample.parent = parent;
  writeRows(batch, sample.rowsOf(BLACK), position, BLACK);
  writeRows(batch, sample.rowsOf(WHITE), position, WHITE);
  changetype<Position>(PREVIOUS).copyPiecesFrom(position);
  return batch.count++;
}

/** Makes the network learn only what the tactical term leaves of a sample's target. */
export function allowForTactics(batch: Batch, index: i32, position: Position): void {
  batch.sample(index).offset = <f32>tacticalValue(position, changetype<Network>(rowMap)) / valueUnit();
}
