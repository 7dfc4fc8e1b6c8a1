// From some of the positions that a search meets, plays a few moves by short searches, for bench/fit-tactics.ts.
// Such positions are what the evaluation is asked about, and they are far wilder than those of games.
import { countInHand } from "../board/hand";
import { expandMove } from "../board/legality";
import { NO_MOVE, targetOf } from "../board/move";
import { BLACK, GOLD, NO_PIECE, PAWN, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { addToHand, clearPosition, finishPosition, placePiece } from "../board/setup";
import { exchangeReaches } from "../board/see";
import { SQUARE_COUNT } from "../board/square";
import { findPins, givesCheck } from "../board/threats";
import { evaluate } from "../eval/evaluate";
import { ROWS_PER_SIDE } from "../eval/tactics/tables";
import { tacticalRows } from "../eval/tactics/listing";
import { search } from "../search/alpha-beta";
import { Frame } from "../search/frame";
import { descend, Pv } from "../search/node";
import { INFINITE, isDecisive, Score } from "../search/scores";
import { Taps } from "../search/taps";
import { nodeCount, Thread } from "../search/thread";
import { lotOf } from "./lot";

/** Of 65,536 positions, this many start a line of one ply. Longer lines are rarer. */
const CHANCE = 4000;
/** A short search ends with the depth that passes this. */
const NODES_PER_PLY = 130;
const DEEPEST = 12;

/** A byte for each square follows. */
@unmanaged
class LineSample {
  opensLine!: i16;
  /** Not in check, and the best move is no plain capture, which quiescence would find. */
  isQuiet!: i16;
  /** The network's. */
  value!: i16;
  score!: i16;
  blackHand!: u32;
  whiteHand!: u32;
  side!: u8;
}
const SQUARES_AT = offsetof<LineSample>();
const SAMPLE_BYTES = SQUARES_AT + SQUARE_COUNT;

let end: usize = 0;
let linePlies = 0;

function shortSearch(position: Position, frame: Frame): Score {
  const lastNode = nodeCount() + NODES_PER_PLY;
  let score = 0;
  for (let depth = 1; depth <= DEEPEST && nodeCount() < lastNode && !isDecisive(score) && !Thread.stopped; depth++)
    score = search<Pv>(position, frame, -INFINITE, INFINITE, depth, false);
  return score;
}

function addSample(position: Position, frame: Frame): LineSample {
  const sample = changetype<LineSample>(end);
  for (let square = 0; square < SQUARE_COUNT; square++) store<u8>(end + square, position.pieceOn(square), SQUARES_AT);
  end += SAMPLE_BYTES;
  sample.blackHand = position.handOf(BLACK);
  sample.whiteHand = position.handOf(WHITE);
  sample.side = <u8>position.side;
  sample.value = <i16>evaluate(position);
  sample.score = <i16>shortSearch(position, frame);
  return sample;
}

function sampleLine(position: Position, frame: Frame): void {
  if (Taps.isTrial || position.inCheck || lotOf(position) * linePlies >= CHANCE) return;
  Taps.isTrial = true;
  const first = end;
  for (let ply = 0; ply < linePlies; ply++, frame = frame.child) {
    const sample = addSample(position, frame);
    sample.opensLine = i16(ply == 0);
    const move = frame.lineLength == 0 ? NO_MOVE : expandMove(position, load<u16>(frame.line));
    findPins(position);
    const captures = move != NO_MOVE && position.pieceOn(targetOf(move)) != NO_PIECE;
    sample.isQuiet = i16(!position.inCheck && !(captures && exchangeReaches(position, move, 0)));
    if (Thread.stopped || isDecisive(sample.score) || move == NO_MOVE) break;
    position = descend(position, frame, move, givesCheck(position, move));
  }
  if (Thread.stopped) end = first;
  Taps.isTrial = false;
}

/** Searches write samples from `address` on, at most one for each node that they count. */
export function startLines(address: usize, plies: i32): void {
  end = address;
  linePlies = plies;
  Taps.onArrival = sampleLine;
}

/** Returns the end of the samples. */
export function stopLines(): usize {
  Taps.onArrival = null;
  return end;
}

/** The `tacticalRows` of a sample, whose position it sets up in `scratch`. */
export function rowsOfSample(sample: LineSample, scratch: Position): usize {
  clearPosition(scratch);
  for (let square = 0; square < SQUARE_COUNT; square++) {
    const piece = <i32>load<u8>(changetype<usize>(sample) + square, SQUARES_AT);
    if (piece != NO_PIECE) placePiece(scratch, piece, square);
  }
  for (let type = PAWN; type <= GOLD; type++) {
    addToHand(scratch, BLACK, type, countInHand(sample.blackHand, type));
    addToHand(scratch, WHITE, type, countInHand(sample.whiteHand, type));
  }
  finishPosition(scratch, sample.side, 1);
  return tacticalRows(scratch, false);
}

export function tacticalRowsPerSide(): i32 {
  return ROWS_PER_SIDE;
}
