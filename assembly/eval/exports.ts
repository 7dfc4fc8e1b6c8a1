import { Position } from "../board/position";
import { beginEvaluation, evaluate } from "./evaluate";
import { initPairTables } from "./sparse-layer";
import { initPromotionSquares } from "./tactics/pieces";
import { initRings } from "./tactics/ring";
import { initTensions } from "./tactics/tensions";
import { initZones } from "./tactics/zone";
import { initZoneKeys } from "./tactics/zone-key";

export { tacticalValue } from "./tactics/tactics";

/** The largest magnitude that is not a mate score. */
const VALUE_LIMIT = 31753;

export function initEvalTables(): void {
  initPairTables();
  initPromotionSquares();
  initRings();
  initTensions();
  initZones();
  initZoneKeys();
}

/** The static value for the side to move. It uses the thread's workspace, so not during a search. */
export function staticValue(position: Position, network: usize): i32 {
  beginEvaluation(network, position);
  return max(-VALUE_LIMIT, min(VALUE_LIMIT, evaluate(position)));
}
