// The linear model: one weight per piece and square for each pair of king ranks. It needs no accumulators.
import { Color, opponent } from "../board/piece";
import { Position } from "../board/position";
import { rankOf, seenBy } from "../board/square";
import { blockOf, listRows, outputRow } from "./features";
import { Network } from "./network";

/** FEATURES in src/wasm/network/own-shape.ts. */
const BLOCK_ROWS = 1696;

/** The own king selects nine blocks, and the other king's rank one of them. */
export function linearBlockOf(network: Network, position: Position, view: Color): i32 {
  return blockOf(network, position, view) + rankOf(seenBy(view, position.kingOf(opponent(view)))) * BLOCK_ROWS;
}

function sumOfView(network: Network, position: Position, view: Color, list: usize): i32 {
  const end = listRows(network, position, view, linearBlockOf(network, position, view), list);
  let sum = <i32>load<i16>(outputRow(network, position, view));
  for (let cursor = list; cursor < end; cursor += 4) sum += load<i16>(load<usize>(cursor));
  return sum;
}

/** The raw output. `list` is scratch space. */
export function linearOutput(network: Network, position: Position, list: usize): i32 {
  const side = position.side;
  return sumOfView(network, position, side, list) - sumOfView(network, position, opponent(side), list);
}
