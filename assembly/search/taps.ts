// Where the sampler build can listen in, to gather what the search's weights are fitted to. Other builds compile the calls out.
import { Move } from "../board/move";
import { Position } from "../board/position";
import { Frame } from "./frame";
import { Score } from "./scores";

export const HAS_TAPS = isDefined(WITH_TAPS);

type MovesTap = (position: Position, frame: Frame, alpha: Score, depth: i32, cutNode: bool, hashMove: Move) => void;

export class Taps {
  /** The search has moved to a position, and not yet looked at it. */
  static onArrival: ((position: Position, frame: Frame) => void) | null = null;
  /** A null-window node is about to search its moves. */
  static onMoves: MovesTap | null = null;
  /** A move's prior takes in the weight at `index`. */
  static onWeight: ((index: i32) => void) | null = null;
  /** The sampler is searching what the search itself would not. */
  static isTrial: bool = false;
}
