// What a small network overlooks. It sees where the pieces stand but not what they attack, so a second, tiny one
// estimates from both sides' `Tensions` how far a search would end from its value.
import { Coverage, findCoverage } from "../board/coverage";
import { opponent } from "../board/piece";
import { Position } from "../board/position";
import { findPins } from "../board/threats";
import { sumOfLanes } from "./layers";
import { addProducts } from "./sparse-layer";
import { TACTICS_BIASES, TACTICS_WEIGHTS } from "./tactics-weights";
import { findTensions, Tensions } from "./tensions";

const INPUT_BYTES: usize = 2 * offsetof<Tensions>();
export const TACTICS_WORKSPACE_BYTES: usize = 2 * offsetof<Coverage>() + ((INPUT_BYTES + 63) & ~63);
/** The weights are in sixteenths of a unit of value. */
const WEIGHT_UNIT = 16;

let workspace: usize = 0;

export function useTacticsWorkspace(address: usize): void {
  workspace = address;
}

/** The address of the mover's `Tensions`, which the other side's follow. Both kings must be on the board. */
export function tacticalInputs(position: Position): usize {
  const side = position.side;
  const mover = changetype<Coverage>(workspace);
  const other = changetype<Coverage>(workspace + offsetof<Coverage>());
  const inputs = workspace + 2 * offsetof<Coverage>();
  findPins(position);
  findCoverage(mover, position, side);
  findCoverage(other, position, opponent(side));
  findTensions(changetype<Tensions>(inputs), position, side, mover, other);
  findTensions(changetype<Tensions>(inputs + offsetof<Tensions>()), position, opponent(side), other, mover);
  return inputs;
}

/** @inline */
function sumOfPositives(a: v128, b: v128): v128 {
  return i32x4.add(i32x4.max_s(a, i32x4.splat(0)), i32x4.max_s(b, i32x4.splat(0)));
}

/** What to add to the value for the side to move: eight neurons speak for it, and eight against. */
export function tacticalValue(position: Position): i32 {
  const inputs = tacticalInputs(position);
  let a = v128.load(TACTICS_BIASES);
  let b = v128.load(TACTICS_BIASES, 16);
  let c = v128.load(TACTICS_BIASES, 32);
  let d = v128.load(TACTICS_BIASES, 48);
  for (let at: usize = 0; at < INPUT_BYTES; at += 4) {
    const pair = v128.load32_splat(inputs + at);
    const weights = TACTICS_WEIGHTS + (at << 4);
    a = addProducts(a, pair, weights, 0);
    b = addProducts(b, pair, weights, 16);
    c = addProducts(c, pair, weights, 32);
    d = addProducts(d, pair, weights, 48);
  }
  return sumOfLanes(i32x4.sub(sumOfPositives(a, b), sumOfPositives(c, d))) / WEIGHT_UNIT;
}
