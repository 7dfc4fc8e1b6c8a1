// At some nodes, searches what the search would skip, and records how that ends, for bench/fit-search.ts.
import { isLegal } from "../board/legality";
import { Move, NO_MOVE, targetOf } from "../board/move";
import { Position } from "../board/position";
import { givesCheck } from "../board/threats";
import { searchOrQuiesce } from "../search/alpha-beta";
import { Frame } from "../search/frame";
import { historyOf } from "../search/history";
import { descend, NonPv } from "../search/node";
import { nextMove, Stage, startPicking } from "../search/picker";
import { priorOf, WEIGHT_COUNT } from "../search/prior";
import { Outlook, promiseOf } from "../search/promise";
import { Score } from "../search/scores";
import { Taps } from "../search/taps";
import { nodeCount, Thread } from "../search/thread";
import { lotOf } from "./lot";

const DEEPEST_NODE = 9;
/** Beyond this the game is decided. */
const LARGEST_SCORE = 2500;
/** A result counts once a search this much deeper agrees. Among a hundred shallow ones, some are wrong by chance. */
const CONFIRMING_PLIES = 2;
/** After this many confirmed cutoffs, a node's other ones are believed. */
const MOST_CONFIRMED = 5;
/** A sample's `level` is the number of these margins that its result passes. */
const MARGINS = memory.data<i32>([0, 100, 350]);
const LEVELS = 3;

/** The places of a quiet move's weights in the prior follow, and then the move's `Outlook`. All of those are i16. */
@unmanaged
class Sample {
  move!: Move;
  opensNode!: i16;
  depth!: i16;
  level!: i16;
  /** The nodes that it took to search. */
  cost!: i16;
  isQuiet!: i16;
  /** What the histories add to its prior, in sixteenths. */
  learned!: i16;
}
const INPUTS_AT = offsetof<Sample>() + 9 * 2;
const SAMPLE_BYTES = INPUTS_AT + offsetof<Outlook>();

let end: usize = 0;
let places: usize = 0;

function noteWeight(index: i32): void {
  store<i16>(places, index);
  places += 2;
}

/** For the move whose promise was found last. */
function addSample(frame: Frame, move: Move, depth: i32): Sample {
  const sample = changetype<Sample>(end);
  memory.fill(end, 0, INPUTS_AT);
  memory.copy(end + INPUTS_AT, frame.outlook, offsetof<Outlook>());
  sample.move = move;
  sample.opensNode = i16(frame.moveCount == 1);
  sample.depth = <i16>depth;
  places = end + offsetof<Sample>();
  end += SAMPLE_BYTES;
  return sample;
}

/** Most nodes with a cutoff are those where one is expected, so more of these are chosen. */
function isChosen(position: Position, alpha: Score, depth: i32, cutNode: bool): bool {
  const chance = cutNode ? 700 : 250;
  return lotOf(position) < chance && !Taps.isTrial && depth <= DEEPEST_NODE && abs(alpha) <= LARGEST_SCORE;
}

/** `next` is the position after a move of the node at `frame`. */
function beats(next: Position, frame: Frame, alpha: Score, depth: i32, cutNode: bool): bool {
  return -searchOrQuiesce<NonPv>(next, frame.child, -alpha - 1, -alpha, depth, cutNode) > alpha;
}

function confirmedLevel(next: Position, frame: Frame, alpha: Score, depth: i32): i16 {
  let level = 0;
  while (level < LEVELS && beats(next, frame, alpha + load<i32>(MARGINS + 4 * level), depth, false)) level++;
  return <i16>level;
}

function noteMoves(position: Position, frame: Frame, alpha: Score, depth: i32, cutNode: bool, hashMove: Move): void {
  startPicking(position, frame, hashMove, false);
  frame.moveCount = 0;
  for (let pending = hashMove; ; pending = NO_MOVE) {
    const move = pending != NO_MOVE ? pending : nextMove(position, frame);
    if (move == NO_MOVE) return;
    if (!isLegal(position, move)) continue;
    frame.moveCount++;
    const history = historyOf(position, frame, move, position.pieceOn(targetOf(move)));
    promiseOf(position, frame, move, givesCheck(position, move), history, alpha, depth, cutNode);
    const sample = addSample(frame, move, depth);
    if (frame.lastStage != Stage.Quiets) continue;
    Taps.onWeight = noteWeight;
    const prior = priorOf(move, i16x8.bitmask(changetype<Outlook>(frame.outlook).targetsMissed));
    Taps.onWeight = null;
    sample.isQuiet = 1;
    sample.learned = <i16>((frame.lastScore - prior) >> 4);
  }
}

function sampleMoves(position: Position, frame: Frame, alpha: Score, depth: i32, cutNode: bool, hashMove: Move): void {
  if (!isChosen(position, alpha, depth, cutNode)) return;
  Taps.isTrial = true;
  const first = end;
  noteMoves(position, frame, alpha, depth, cutNode, hashMove);
  frame.moveCount = 0;
  for (let address = first, confirmed = 0; address < end; address += SAMPLE_BYTES) {
    const sample = changetype<Sample>(address);
    frame.moveCount++;
    const next = descend(position, frame, sample.move, givesCheck(position, sample.move));
    const nodesBefore = nodeCount();
    sample.level = i16(beats(next, frame, alpha, depth - 1, address != first || !cutNode));
    sample.cost = <i16>min(nodeCount() - nodesBefore, i16.MAX_VALUE);
    // Where a first move that is not a quiet one cuts off, the others are never looked at.
    if (sample.level > 0 && address == first && !sample.isQuiet) end = first;
    else if (sample.level > 0 && confirmed < MOST_CONFIRMED)
      sample.level = confirmedLevel(next, frame, alpha, depth - 1 + CONFIRMING_PLIES);
    confirmed += i32(sample.level > 0);
    if (Thread.stopped) end = first;
  }
  Taps.isTrial = false;
}

/** Searches write samples from `address` on, at most one for each node that they count and a move list more. */
export function startSamples(address: usize): void {
  end = address;
  Taps.onMoves = sampleMoves;
}

/** Returns the end of the samples. */
export function stopSamples(): usize {
  Taps.onMoves = null;
  return end;
}

export function priorWeightCount(): i32 {
  return WEIGHT_COUNT;
}
