// A row for each square next to the king: what stands on it, and how often each side attacks it.
import { Bitboard, either, except, LOW_LANE_SQUARES } from "../../board/bitboard";
import { BLACK, Color, WHITE } from "../../board/piece";
import { Position } from "../../board/position";
import { fileOf, forward, isOnBoard, makeSquare, rankOf, Square, SQUARE_COUNT } from "../../board/square";
import { Siege } from "./siege";
import { BY_RING_SQUARE, RING_PLACES, RING_STATES, Rows } from "./tables";

/** For each square of one king's ring: the byte of a bitboard that holds it, its bit in that byte, and its first row. */
@unmanaged
class Ring {
  bytes!: v128;
  bits!: v128;
  firstRows!: v128;
}
const RINGS = memory.data(2 * SQUARE_COUNT * <i32>offsetof<Ring>(), 64);
const OFF_BOARD = RING_STATES - 1;

/** @inline */
function ringOf(color: Color, king: Square): Ring {
  return changetype<Ring>(RINGS + (2 * king + color) * offsetof<Ring>());
}

/** Before and behind the king; then three squares toward the nearer edge, and three away from it. */
function placeOf(king: Square, sideways: i32, ahead: i32): i32 {
  if (sideways == 0) return i32(ahead < 0);
  return (sideways * (fileOf(king) - 4) > 0 ? 3 : 6) - ahead;
}

function initRing(color: Color, king: Square): void {
  let lane = changetype<usize>(ringOf(color, king));
  for (let step = 0; step < 9; step++) {
    const sideways = step / 3 - 1;
    const ahead = (step % 3) - 1;
    if (sideways == 0 && ahead == 0) continue;
    const file = fileOf(king) + sideways;
    const rank = rankOf(king) + ahead * forward(color);
    const bit = makeSquare(file, rank) + i32(makeSquare(file, rank) >= LOW_LANE_SQUARES);
    const firstRow = BY_RING_SQUARE + placeOf(king, sideways, ahead) * RING_STATES;
    // Off the board it is a byte that no bitboard has, so that no set holds the square.
    store<u16>(lane, isOnBoard(file, rank) ? bit >> 3 : 16, offsetof<Ring>("bytes"));
    const mask: i32 = 1 << (bit & 7);
    store<u16>(lane, mask, offsetof<Ring>("bits"));
    store<u16>(lane, isOnBoard(file, rank) ? firstRow : firstRow + OFF_BOARD, offsetof<Ring>("firstRows"));
    lane += 2;
  }
}

export function initRings(): void {
  for (let king = 0; king < SQUARE_COUNT; king++) {
    initRing(BLACK, king);
    initRing(WHITE, king);
  }
}

/** An i16 for each square of the ring: −1 if `set` holds it, else 0. @inline */
function members(ring: Ring, set: Bitboard): v128 {
  return i16x8.eq(v128.and(v128.swizzle(set, ring.bytes), ring.bits), ring.bits);
}

/** A digit in base 3, negated: the number of the two sets that hold each square. @inline */
function appendDigit(states: v128, ring: Ring, first: Bitboard, second: Bitboard): v128 {
  return i16x8.add(i16x8.mul(states, i16x8.splat(3)), i16x8.add(members(ring, first), members(ring, second)));
}

/** @inline */
export function withRing(rows: Rows, position: Position, siege: Siege): Rows {
  const ring = ringOf(siege.color, siege.king);
  const sturdy = except(siege.defenders, either(position.pawns, either(position.lances, position.knights)));
  // Empty, a pawn or light piece, a sturdier one, or an enemy.
  const odd = members(ring, except(position.occupied, sturdy));
  const contents = i16x8.add(i16x8.shl(members(ring, either(sturdy, siege.attackers)), 1), odd);
  const attacked = appendDigit(contents, ring, siege.enemy.byAny, siege.enemy.twiceByArmy);
  v128.store(rows, i16x8.sub(ring.firstRows, appendDigit(attacked, ring, siege.own.byArmy, siege.own.twiceByArmy)));
  return rows + 2 * RING_PLACES;
}
