// What a small network overlooks. It sees where the pieces stand but not what they attack, so a second, narrow one
// estimates from the attacks how far a search would end from its value.
import { findCoverage } from "../../board/coverage";
import { Color, opponent } from "../../board/piece";
import { Position } from "../../board/position";
import { findPins } from "../../board/threats";
import { Network } from "../network";
import {
  emptyRows,
  Listing,
  LISTING_BYTES,
  tacticalRows,
  useListingWorkspace,
  withBoardRows,
  withZoneRows,
} from "./listing";
import { addRows, Neurons, outputOf } from "./neurons";
import { withHandTensions } from "./tensions";
import { stirred, zoneKey } from "./zone-key";

// The cache holds the sums of a king's zone, and of a hand. They are three quarters of the rows, and a search
// finds three zones in four there.
const ZONE_SLOTS = 4096;
const HAND_SLOTS = 256;
const SLOTS = ZONE_SLOTS + HAND_SLOTS;

const SEED_AT = offsetof<Neurons>();
const LISTING_AT = SEED_AT + 64;
const KEYS_AT = LISTING_AT + LISTING_BYTES;
const SUMS_AT = KEYS_AT + SLOTS * 8;
export const TACTICS_WORKSPACE_BYTES = SUMS_AT + SLOTS * offsetof<Neurons>();

/** It starts with the neurons of the whole position. */
let workspace: usize = 0;

export function useTacticsWorkspace(address: usize): void {
  workspace = address;
  useListingWorkspace(address + LISTING_AT);
}

/** What to add to the value of `network` for the side to move. */
export function tacticalValue(position: Position, network: Network): i32 {
  const listing = changetype<Listing>(tacticalRows(position, network.ownTactics != 0));
  const neurons = changetype<Neurons>(workspace);
  neurons.clear();
  addRows(neurons, network, true, listing.start, listing.middle);
  addRows(neurons, network, false, listing.middle, listing.end);
  return outputOf(neurons, network);
}

/** Changes every key, so that no sum of another network is found. */
export function clearTacticsCache(): void {
  store<u64>(workspace, stirred(load<u64>(workspace, SEED_AT), 1), SEED_AT);
}

/** @inline */
function sumsIn(slot: u32): Neurons {
  return changetype<Neurons>(workspace + SUMS_AT + slot * offsetof<Neurons>());
}

/** Whether the slot was another key's, in which case it is now empty. @inline */
function takesOver(slot: u32, key: u64): bool {
  if (load<u64>(workspace + 8 * slot, KEYS_AT) == key) return false;
  store<u64>(workspace + 8 * slot, key, KEYS_AT);
  sumsIn(slot).clear();
  return true;
}

function addSide(neurons: Neurons, position: Position, network: Network, color: Color): void {
  const isMover = color == position.side;
  const seed = stirred(load<u64>(workspace, SEED_AT), (color << 1) + i32(isMover));
  const zone = zoneKey(seed, position, color);
  const hand = stirred(seed, position.handOf(opponent(color)));
  const zoneSlot = <u32>zone % ZONE_SLOTS;
  const handSlot = ZONE_SLOTS + (<u32>hand % HAND_SLOTS);
  const rows = emptyRows();
  addRows(neurons, network, isMover, rows, withBoardRows(rows, position, color));
  if (takesOver(zoneSlot, zone))
    addRows(sumsIn(zoneSlot), network, isMover, rows, withZoneRows(rows, position, network.ownTactics != 0));
  if (takesOver(handSlot, hand))
    addRows(sumsIn(handSlot), network, isMover, rows, withHandTensions(rows, position.handOf(opponent(color))));
  neurons.setSum(neurons, sumsIn(zoneSlot), sumsIn(handSlot));
}

/** `tacticalValue`, for the network that has been in use since `clearTacticsCache`. */
export function cachedTacticalValue(position: Position, network: Network): i32 {
  const neurons = changetype<Neurons>(workspace);
  findPins(position);
  findCoverage(position);
  neurons.clear();
  addSide(neurons, position, network, position.side);
  addSide(neurons, position, network, opponent(position.side));
  return outputOf(neurons, network);
}
