// Where the sampler build can listen in, to gather what the prior's weights are fitted to. Other builds compile the calls out.
import { Position } from "../board/position";
import { Frame } from "./frame";
import { Score } from "./scores";

export const HAS_TAPS = isDefined(WITH_TAPS);

export class Taps {
  /** A null-window node is about to search its first quiet move. */
  static onQuiets: ((position: Position, frame: Frame, alpha: Score, depth: i32, cutNode: bool) => void) | null = null;
  /** A move's prior takes in the weight at `index`. */
  static onWeight: ((index: i32) => void) | null = null;
}
