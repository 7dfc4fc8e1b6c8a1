// What a small network overlooks. It sees where the pieces stand but not what they attack, so a second, narrow one
// estimates from the attacks how far a search would end from its value.
import { findCoverage } from "../../board/coverage";
import { Color, opponent } from "../../board/piece";
import { Position } from "../../board/position";
import { findPins } from "../../board/threats";
import { sumOfLanes } from "../layers";
import { Network } from "../network";
import { withCheckingDrops, withForks } from "./drops";
import { withAttackedPieces, withCheckingSteppers, withMajorPieces } from "./pieces";
import { withRing } from "./ring";
import { findSiege, Siege } from "./siege";
import { OWN_ROWS_PER_SIDE, Rows, ROWS_PER_SIDE } from "./tables";
import { countsToRows, withTensions } from "./tensions";
import { TACTICS_WEIGHTS } from "./weights";
import { withZone } from "./zone";

// A weight is an i8 in 1/256. The first half of the neurons add their squares, and the second half take theirs away.
const BUILT_IN_NEURONS = 16;
const OWN_NEURONS = 32;
/** A neuron at 1 is worth 300. */
const SQUARE_UNIT = (256 * 256) / 300;

/** The mover's rows lie from `start` to `middle`, and the other side's from there to `end`. */
@unmanaged
class Listing {
  start!: Rows;
  middle!: Rows;
  end!: Rows;
}
const SIEGE_AT: usize = 16;
const ROWS_AT = (SIEGE_AT + offsetof<Siege>() + 63) & ~63;
/** More than the rows that both sides can have. */
const MOST_ROWS = 256;
export const TACTICS_WORKSPACE_BYTES: usize = ROWS_AT + 2 * MOST_ROWS;

let workspace: usize = 0;

export function useTacticsWorkspace(address: usize): void {
  workspace = address;
}

function withSide(start: Rows, position: Position, color: Color, hasZones: bool): Rows {
  const siege = changetype<Siege>(workspace + SIEGE_AT);
  findSiege(siege, position, color);
  let rows = withRing(withTensions(start, position, siege), position, siege);
  if (hasZones) rows = withZone(rows, position, siege);
  rows = withAttackedPieces(rows, position, siege);
  rows = withMajorPieces(rows, position, siege);
  rows = withCheckingDrops(withCheckingSteppers(rows, position, siege), siege);
  // The mover can step out of a fork.
  if (color != position.side) rows = withForks(rows, position, siege);
  countsToRows(start);
  return rows;
}

/** The address of a `Listing`. Both kings must be on the board. */
export function tacticalRows(position: Position, hasZones: bool): usize {
  const listing = changetype<Listing>(workspace);
  findPins(position);
  findCoverage(position);
  listing.start = workspace + ROWS_AT;
  listing.middle = withSide(listing.start, position, position.side, hasZones);
  listing.end = withSide(listing.middle, position, opponent(position.side), hasZones);
  return workspace;
}

/** @inline */
function squaresOfPositives(sums: v128): v128 {
  const positives = i16x8.max_s(sums, i16x8.splat(0));
  return i32x4.dot_i16x8_s(positives, positives);
}

/** @inline */
function sumBuiltIn(listing: Listing): v128 {
  let adding = i16x8.splat(0);
  let taking = adding;
  let rows = listing.start;
  for (const end = listing.middle; rows < end; rows += 2) {
    const row = <usize>load<u16>(rows) * BUILT_IN_NEURONS;
    adding = i16x8.add(adding, v128.load8x8_s(row, TACTICS_WEIGHTS));
    taking = i16x8.add(taking, v128.load8x8_s(row, TACTICS_WEIGHTS + 8));
  }
  for (const end = listing.end; rows < end; rows += 2) {
    const row = <usize>load<u16>(rows) * BUILT_IN_NEURONS;
    adding = i16x8.add(adding, v128.load8x8_s(row, TACTICS_WEIGHTS + ROWS_PER_SIDE * BUILT_IN_NEURONS));
    taking = i16x8.add(taking, v128.load8x8_s(row, TACTICS_WEIGHTS + ROWS_PER_SIDE * BUILT_IN_NEURONS + 8));
  }
  return i32x4.sub(squaresOfPositives(adding), squaresOfPositives(taking));
}

/** @inline */
function sumOwn(listing: Listing, weights: usize): v128 {
  let a = i16x8.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let rows = listing.start;
  for (let end = listing.middle; rows < end; end = listing.end, weights += OWN_ROWS_PER_SIDE * OWN_NEURONS) {
    for (; rows < end; rows += 2) {
      const row = weights + <usize>load<u16>(rows) * OWN_NEURONS;
      a = i16x8.add(a, v128.load8x8_s(row));
      b = i16x8.add(b, v128.load8x8_s(row, 8));
      c = i16x8.add(c, v128.load8x8_s(row, 16));
      d = i16x8.add(d, v128.load8x8_s(row, 24));
    }
  }
  const adding = i32x4.add(squaresOfPositives(a), squaresOfPositives(b));
  return i32x4.sub(adding, i32x4.add(squaresOfPositives(c), squaresOfPositives(d)));
}

/** What to add to the value of `network` for the side to move. */
export function tacticalValue(position: Position, network: Network): i32 {
  const weights = network.ownTactics;
  const listing = changetype<Listing>(tacticalRows(position, weights != 0));
  return sumOfLanes(weights == 0 ? sumBuiltIn(listing) : sumOwn(listing, weights)) / SQUARE_UNIT;
}
