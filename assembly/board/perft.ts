import { countLegal } from "./count-moves";
import { generateLegal, hasLegalMove } from "./generate";
import { makeMove } from "./make-move";
import { isPromotion, MOVE_BYTES, moveAt, MoveCursor } from "./move";
import { NO_PIECE } from "./piece";
import { Position } from "./position";
import { givesCheck } from "./threats";

/** The number of legal move sequences of length `depth` ≥ 1. `list` needs room for one move list per ply. */
export function perft(position: Position, depth: i32, list: MoveCursor): f64 {
  if (depth == 1) return countLegal(position, list);
  const end = generateLegal(position, list, true);
  let leaves: f64 = 0;
  for (let cursor = list; cursor < end; cursor += MOVE_BYTES) {
    const move = moveAt(cursor);
    leaves += perft(makeMove(position, move, givesCheck(position, move)), depth - 1, end);
  }
  return leaves;
}

/** What the last moves of the sequences are. */
@unmanaged
export class PerftStats {
  nodes!: f64;
  captures!: f64;
  promotions!: f64;
  checks!: f64;
  mates!: f64;
}

/** Adds to `stats`. */
export function perftWithStats(position: Position, depth: i32, list: MoveCursor, stats: PerftStats): void {
  const end = generateLegal(position, list, true);
  for (let cursor = list; cursor < end; cursor += MOVE_BYTES) {
    const move = moveAt(cursor);
    const next = makeMove(position, move, givesCheck(position, move));
    if (depth > 1) {
      perftWithStats(next, depth - 1, end, stats);
      continue;
    }
    stats.nodes++;
    if (next.captured != NO_PIECE) stats.captures++;
    if (isPromotion(move)) stats.promotions++;
    if (next.inCheck) stats.checks++;
    if (next.inCheck && !hasLegalMove(next, end)) stats.mates++;
  }
}
