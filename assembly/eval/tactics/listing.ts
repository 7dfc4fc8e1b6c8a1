// The rows that a position names, in three groups for each side, by what they depend on.
import { findCoverage } from "../../board/coverage";
import { Color, opponent } from "../../board/piece";
import { Position } from "../../board/position";
import { findPins } from "../../board/threats";
import { withCheckingDrops, withForks } from "./drops";
import { withAttackedPieces, withCheckingSteppers, withMajorPieces } from "./pieces";
import { withRing } from "./ring";
import { findSiege, Siege } from "./siege";
import { Rows } from "./tables";
import { withCheckTensions, withHandTensions, withThreatTensions, withZoneTensions } from "./tensions";
import { withZone } from "./zone";

/** The mover's rows lie from `start` to `middle`, and the other side's from there to `end`. */
@unmanaged
export class Listing {
  start!: Rows;
  middle!: Rows;
  end!: Rows;
}
const SIEGE_AT: usize = 16;
const ROWS_AT = (SIEGE_AT + offsetof<Siege>() + 63) & ~63;
/** More than the rows that both sides can have. */
const MOST_ROWS = 256;
export const LISTING_BYTES: usize = ROWS_AT + 2 * MOST_ROWS;

let workspace: usize = 0;

export function useListingWorkspace(address: usize): void {
  workspace = address;
}

/** @inline */
export function emptyRows(): Rows {
  return workspace + ROWS_AT;
}

/** That of the last `withBoardRows`. @inline */
function lastSiege(): Siege {
  return changetype<Siege>(workspace + SIEGE_AT);
}

/** Those that may depend on anything. Needs `findPins` and `findCoverage`. */
export function withBoardRows(rows: Rows, position: Position, color: Color): Rows {
  const siege = lastSiege();
  findSiege(siege, position, color);
  rows = withThreatTensions(withCheckTensions(rows, position, siege), position, siege);
  rows = withMajorPieces(withAttackedPieces(rows, position, siege), position, siege);
  rows = withCheckingDrops(withCheckingSteppers(rows, position, siege), siege);
  // The mover can step out of a fork.
  return color == position.side ? rows : withForks(rows, position, siege);
}

/** Those that depend on nothing but what `zoneKey` reads. They are for the side of the last `withBoardRows`. */
export function withZoneRows(rows: Rows, position: Position, hasZones: bool): Rows {
  const siege = lastSiege();
  rows = withRing(withZoneTensions(rows, position, siege), position, siege);
  return hasZones ? withZone(rows, position, siege) : rows;
}

function withSide(rows: Rows, position: Position, color: Color, hasZones: bool): Rows {
  rows = withZoneRows(withBoardRows(rows, position, color), position, hasZones);
  return withHandTensions(rows, position.handOf(opponent(color)));
}

/** The address of a `Listing`. Both kings must be on the board. */
export function tacticalRows(position: Position, hasZones: bool): usize {
  const listing = changetype<Listing>(workspace);
  findPins(position);
  findCoverage(position);
  listing.start = emptyRows();
  listing.middle = withSide(listing.start, position, position.side, hasZones);
  listing.end = withSide(listing.middle, position, opponent(position.side), hasZones);
  return workspace;
}
