// The sampler build: it searches every quiet move at some nodes, and records which cut off, for bench/fit-prior.ts.
import { isLegal } from "../board/legality";
import { Move, MOVE_BYTES, moveAt } from "../board/move";
import { Position } from "../board/position";
import { givesCheck } from "../board/threats";
import { searchOrQuiesce } from "../search/alpha-beta";
import { Frame } from "../search/frame";
import { descend, NonPv } from "../search/node";
import { quietRating } from "../search/picker";
import { priorOf, WEIGHT_COUNT } from "../search/prior";
import { Score } from "../search/scores";
import { Taps } from "../search/taps";
import { Thread } from "../search/thread";

export * from "../index";

const DEEPEST_NODE = 8;
const DEEPEST_TRIAL = 4;
/** Beyond this the game is decided. */
const LARGEST_SCORE = 3000;

/** One move. Seven i32 follow: the places of its prior's weights. */
@unmanaged
class Sample {
  opensNode!: i32;
  cuts!: i32;
  /** What the histories add to its prior. */
  learned!: i32;
  move!: Move;
}
const SAMPLE_BYTES = offsetof<Sample>() + 7 * 4;

let end: usize = 0;
let isSampling = false;

function noteWeight(index: i32): void {
  store<i32>(end, index);
  end += 4;
}

/** Deep nodes are rare and matter most, and most of the nodes with a cutoff are those where one is expected. */
function isChosen(position: Position, depth: i32, cutNode: bool): bool {
  return depth <= DEEPEST_NODE && <i32>(position.key >> 50) < 10 + (cutNode ? 12 : 4) * depth * depth;
}

function noteMoves(position: Position, frame: Frame): void {
  const first = end;
  for (let cursor = frame.first; cursor < frame.end; cursor += MOVE_BYTES) {
    const move = moveAt(cursor);
    if (move == frame.hashMove || !isLegal(position, move)) continue;
    const sample = changetype<Sample>(end);
    sample.opensNode = i32(end == first);
    sample.move = move;
    end += offsetof<Sample>();
    Taps.onWeight = noteWeight;
    const prior = priorOf(position, move);
    Taps.onWeight = null;
    sample.learned = quietRating(position, frame, move) - prior;
  }
}

function sampleNode(position: Position, frame: Frame, alpha: Score, depth: i32, cutNode: bool): void {
  if (isSampling || abs(alpha) > LARGEST_SCORE || !isChosen(position, depth, cutNode)) return;
  isSampling = true;
  const first = end;
  noteMoves(position, frame);
  for (let address = first; address < end && !Thread.stopped; address += SAMPLE_BYTES) {
    const sample = changetype<Sample>(address);
    const next = descend(position, frame, sample.move, givesCheck(position, sample.move));
    const score = -searchOrQuiesce<NonPv>(next, frame.child, -alpha - 1, -alpha, min(depth - 1, DEEPEST_TRIAL), true);
    sample.cuts = i32(score > alpha);
  }
  if (Thread.stopped) end = first;
  isSampling = false;
}

/** Searches write samples from `address` on, at most one for each node that they count and a move list more. */
export function startSamples(address: usize): void {
  end = address;
  Taps.onQuiets = sampleNode;
}

/** Returns the end of the samples. */
export function stopSamples(): usize {
  Taps.onQuiets = null;
  return end;
}

export function priorWeightCount(): i32 {
  return WEIGHT_COUNT;
}
