// A row for each square within two steps of the king: what stands on it, and how often each side attacks it.
import { Bitboard, LOW_LANE_SQUARES } from "../../board/bitboard";
import { BLACK, Color, makePiece, WHITE } from "../../board/piece";
import { Position } from "../../board/position";
import { fileOf, forward, isOnBoard, makeSquare, rankOf, seenBy, Square, SQUARE_COUNT } from "../../board/square";
import { Siege } from "./siege";
import { BY_ZONE_SQUARE, kindOf, Rows, ZONE_PLACES, ZONE_STATES } from "./tables";

/** A byte for each of sixteen places. Two of these hold a zone. */
@unmanaged
class Places {
  /** The square, counted from the zone's first. */
  squares!: v128;
  /** The byte of a bitboard that holds it, and its bit in that byte. */
  bytes!: v128;
  bits!: v128;
  /** OFF_BOARD, or 0. */
  baseStates!: v128;
}
const ZONES = memory.data(2 * SQUARE_COUNT * 2 * <i32>offsetof<Places>(), 64);
/** Each place's row for a state of 0. */
const FIRST_ROWS = memory.data(ZONE_PLACES * 2, 64);
/** By type: the state of a square on which only a piece of the defender stands. The enemy's is one kind further. */
const STATE_OF_TYPE = memory.data(16, 16);
const STATES_PER_CONTENTS: i8 = 3 * 3;
const OFF_BOARD = ZONE_STATES - 1;
/** From the zone's first square to the king. */
const MARGIN = 2 * 9 + 2;
/** A byte that no vector has. */
const NOWHERE = 128;

/** @inline */
function placesOf(color: Color, king: Square, half: i32): Places {
  return changetype<Places>(ZONES + (2 * (2 * king + color) + half) * offsetof<Places>());
}

/** File by file toward the nearer edge, and in each from behind the king. */
function initPlace(color: Color, king: Square, place: i32): void {
  const step = place + i32(place >= ZONE_PLACES / 2);
  const edgeward = fileOf(seenBy(color, king)) > 4 ? -forward(color) : forward(color);
  const file = fileOf(king) + (step / 5 - 2) * edgeward;
  const rank = rankOf(king) + ((step % 5) - 2) * forward(color);
  const isThere = isOnBoard(file, rank);
  const square = makeSquare(file, rank);
  const bit = square + i32(square >= LOW_LANE_SQUARES);
  const mask: i32 = 1 << (bit & 7);
  const lane = changetype<usize>(placesOf(color, king, place >> 4)) + (place & 15);
  store<u8>(lane, isThere ? square - king + MARGIN : NOWHERE, offsetof<Places>("squares"));
  store<u8>(lane, isThere ? bit >> 3 : NOWHERE, offsetof<Places>("bytes"));
  store<u8>(lane, mask, offsetof<Places>("bits"));
  store<u8>(lane, isThere ? 0 : OFF_BOARD, offsetof<Places>("baseStates"));
}

export function initZones(): void {
  for (let type = 1; type < 16; type++) store<u8>(type, (1 + 2 * kindOf(type)) * STATES_PER_CONTENTS, STATE_OF_TYPE);
  for (let place = 0; place < ZONE_PLACES; place++) {
    store<u16>(place << 1, BY_ZONE_SQUARE + place * ZONE_STATES, FIRST_ROWS);
    for (let king = 0; king < SQUARE_COUNT; king++) {
      initPlace(BLACK, king, place);
      initPlace(WHITE, king, place);
    }
  }
}

/** How many of the two sets hold each place, negated. @inline */
function holders(places: Places, first: Bitboard, second: Bitboard): v128 {
  const bits = places.bits;
  return i8x16.add(
    i8x16.eq(v128.and(v128.swizzle(first, places.bytes), bits), bits),
    i8x16.eq(v128.and(v128.swizzle(second, places.bytes), bits), bits),
  );
}

/** The pieces among the sixteen squares from the zone's square `first` on. @inline */
function piecesFrom(places: Places, position: Position, king: Square, first: i32): v128 {
  return v128.swizzle(position.piecesFrom(king - MARGIN + first), i8x16.sub(places.squares, i8x16.splat(<i8>first)));
}

/** @inline */
function statesOf(position: Position, siege: Siege, half: i32): v128 {
  const king = siege.king;
  const places = placesOf(siege.color, king, half);
  const pieces = v128.or(
    v128.or(piecesFrom(places, position, king, 0), piecesFrom(places, position, king, 16)),
    piecesFrom(places, position, king, 32),
  );
  const contents = v128.swizzle(v128.load(STATE_OF_TYPE), v128.and(pieces, i8x16.splat(15)));
  const isEnemy = i8x16.gt_s(v128.xor(pieces, i8x16.splat(<i8>makePiece(siege.color, 0))), i8x16.splat(16));
  const standing = i8x16.add(contents, v128.and(isEnemy, i8x16.splat(STATES_PER_CONTENTS)));
  const attacks = holders(places, siege.enemy.byAny, siege.enemy.twiceByArmy);
  const guards = holders(places, siege.own.byArmy, siege.own.twiceByArmy);
  const pressure = i8x16.add(i8x16.add(attacks, attacks), i8x16.add(attacks, guards));
  return i8x16.sub(i8x16.add(places.baseStates, standing), pressure);
}

/** @inline */
export function withZone(rows: Rows, position: Position, siege: Siege): Rows {
  const first = statesOf(position, siege, 0);
  const second = statesOf(position, siege, 1);
  v128.store(rows, i16x8.add(i16x8.extend_low_i8x16_u(first), v128.load(FIRST_ROWS)));
  v128.store(rows, i16x8.add(i16x8.extend_high_i8x16_u(first), v128.load(FIRST_ROWS, 16)), 16);
  v128.store(rows, i16x8.add(i16x8.extend_low_i8x16_u(second), v128.load(FIRST_ROWS, 32)), 32);
  return rows + 2 * ZONE_PLACES;
}
