// Loops for bench/kernels.ts. A call from JavaScript costs more than most of these operations, so each repeats `times` times.
import { generateCaptures, generateChecks, generateLegal } from "../board/generate";
import { makeMove } from "../board/make-move";
import { MOVE_BYTES, moveAt, MoveCursor } from "../board/move";
import { BLACK, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { givesCheck } from "../board/threats";
import { refreshAccumulator, updateAccumulator } from "../eval/accumulator";
import { beginEvaluation, evaluate } from "../eval/evaluate";
import { Network } from "../eval/network";
import { multiplyPairs, Products } from "../eval/pairwise";
import { findMateInOne } from "../mate/mate-in-one";

export * from "../index";

/** Results go here, so that no loop is optimised away. */
export let sink: usize = 0;

export function repeatLegalMoves(position: Position, list: MoveCursor, times: i32): void {
  for (let done = 0; done < times; done++) sink += generateLegal(position, list, true);
}

export function repeatCaptures(position: Position, list: MoveCursor, times: i32): void {
  for (let done = 0; done < times; done++) sink += generateCaptures(position, list, false);
}

export function repeatChecks(position: Position, list: MoveCursor, times: i32): void {
  for (let done = 0; done < times; done++) sink += generateChecks(position, list, true);
}

export function repeatMateInOne(position: Position, _list: MoveCursor, times: i32): void {
  for (let done = 0; done < times; done++) sink += findMateInOne(position);
}

/** The cursor after `cursor` in a list that is walked round and round. */
function cycle(cursor: MoveCursor, list: MoveCursor, end: MoveCursor): MoveCursor {
  return cursor + MOVE_BYTES < end ? cursor + MOVE_BYTES : list;
}

export function repeatMakeMove(position: Position, list: MoveCursor, times: i32): void {
  const end = generateLegal(position, list, true);
  for (let done = 0, cursor = list; done < times; done++, cursor = cycle(cursor, list, end)) {
    makeMove(position, moveAt(cursor), givesCheck(position, moveAt(cursor)));
  }
}

export function repeatExchange(position: Position, list: MoveCursor, times: i32): void {
  const end = generateLegal(position, list, true);
  for (let done = 0, cursor = list; done < times; done++, cursor = cycle(cursor, list, end)) {
    sink += usize(exchangeReaches(position, moveAt(cursor), 0));
  }
}

export function repeatAccumulatorUpdate(position: Position, list: MoveCursor, times: i32, network: Network): void {
  beginEvaluation(changetype<usize>(network), position);
  const end = generateLegal(position, list, true);
  for (let done = 0, cursor = list; done < times; done++, cursor = cycle(cursor, list, end)) {
    const next = makeMove(position, moveAt(cursor), false);
    updateAccumulator(network, next, BLACK);
    updateAccumulator(network, next, WHITE);
  }
}

export function repeatAccumulatorRefresh(position: Position, _list: MoveCursor, times: i32, network: Network): void {
  for (let done = 0; done < times; done++) refreshAccumulator(network, position, done & 1);
}

export function repeatLayers(position: Position, _list: MoveCursor, times: i32, network: Network): void {
  beginEvaluation(changetype<usize>(network), position);
  for (let done = 0; done < times; done++) sink += evaluate(position);
}

export function repeatEvaluation(position: Position, list: MoveCursor, times: i32, network: Network): void {
  beginEvaluation(changetype<usize>(network), position);
  const end = generateLegal(position, list, true);
  for (let done = 0, cursor = list; done < times; done++, cursor = cycle(cursor, list, end))
    sink += evaluate(makeMove(position, moveAt(cursor), false));
}

/** Of an SFNN's pairwise products for Black's view. `scratch` needs two bytes for each unit of the width, and 256 more. */
export function shareOfNonZeroProducts(position: Position, scratch: usize, network: Network): f64 {
  refreshAccumulator(network, position, BLACK);
  const products = changetype<Products>(scratch);
  products.values = scratch + 64;
  products.size = 0;
  products.listEnd = products.values + network.width;
  multiplyPairs(products, position.accumulatorOf(BLACK), network.width * 2);
  let count = 0;
  for (let at: usize = 0; at < products.size; at += 2) count += i32(load<i16>(products.values + at) != 0);
  return <f64>count / (network.width / 2);
}
