// What a small network overlooks. It sees where the pieces stand but not what they attack, so a second, tiny one
// estimates from both sides' `Tensions` how far a search would end from its value.
import { coverageOf, findCoverage } from "../board/coverage";
import { opponent } from "../board/piece";
import { Position } from "../board/position";
import { findPins } from "../board/threats";
import { TACTICS_BIASES, TACTICS_WEIGHTS } from "./tactics-weights";
import { findTensions, Tensions } from "./tensions";
import { tinyOutput } from "./tiny-network";

const INPUT_BYTES: usize = 2 * offsetof<Tensions>();
export const TACTICS_WORKSPACE_BYTES: usize = (INPUT_BYTES + 63) & ~63;
/** The weights are in sixteenths of a unit of value. */
const WEIGHT_UNIT = 16;

let inputs: usize = 0;

export function useTacticsWorkspace(address: usize): void {
  inputs = address;
}

/** The address of the mover's `Tensions`, which the other side's follow. Both kings must be on the board. */
export function tacticalInputs(position: Position): usize {
  const side = position.side;
  const mover = coverageOf(position, side);
  const other = coverageOf(position, opponent(side));
  findPins(position);
  findCoverage(position);
  findTensions(changetype<Tensions>(inputs), position, side, mover, other);
  findTensions(changetype<Tensions>(inputs + offsetof<Tensions>()), position, opponent(side), other, mover);
  return inputs;
}

/** What to add to the value for the side to move. */
export function tacticalValue(position: Position): i32 {
  return tinyOutput(TACTICS_BIASES, TACTICS_WEIGHTS, tacticalInputs(position), INPUT_BYTES) / WEIGHT_UNIT;
}
