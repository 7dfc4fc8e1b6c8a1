// A hash of the pieces and the attacks within two steps of a king.
import { Bitboard, both, highLane, lowLane } from "../../board/bitboard";
import { coverageOf } from "../../board/coverage";
import { Color, opponent } from "../../board/piece";
import { Position } from "../../board/position";
import { fileOf, isOnBoard, rankOf, Square, SQUARE_COUNT } from "../../board/square";
import { zoneOf } from "./tensions";

const SPAN = 5;
/** By king: for each of the zone's files a word, whose bytes are set for the squares that are on the board. */
const FILE_MASKS = memory.data(SQUARE_COUNT * SPAN * 8, 64);

/** @inline */
function maskAt(king: Square, file: i32): usize {
  return FILE_MASKS + (king * SPAN + file) * 8;
}

export function initZoneKeys(): void {
  for (let king = 0; king < SQUARE_COUNT; king++) {
    for (let place = 0; place < SPAN * SPAN; place++) {
      const file = place / SPAN;
      const rank = place % SPAN;
      if (isOnBoard(fileOf(king) + file - 2, rankOf(king) + rank - 2)) store<u8>(maskAt(king, file) + rank, 255);
    }
  }
}

/** The high half of the product depends on all of its factor, and comes to lie in the low bits. @inline */
export function stirred(key: u64, word: u64): u64 {
  return rotl<u64>((key ^ word) * 0x9e3779b97f4a7c15, 32);
}

/** @inline */
function withFile(key: u64, position: Position, king: Square, file: i32): u64 {
  return stirred(key, position.eightPiecesFrom(king + 9 * (file - 2) - 2) & load<u64>(maskAt(king, file)));
}

/** No zone has two squares at the same bit of the two lanes. @inline */
function withSet(key: u64, zone: Bitboard, set: Bitboard): u64 {
  const squares = both(zone, set);
  return stirred(key, lowLane(squares) | highLane(squares));
}

/** Needs `findCoverage`. @inline */
export function zoneKey(seed: u64, position: Position, color: Color): u64 {
  const king = position.kingOf(color);
  const zone = zoneOf(king);
  const own = coverageOf(position, color);
  const enemy = coverageOf(position, opponent(color));
  let key = withFile(withFile(stirred(seed, king), position, king, 0), position, king, 1);
  key = withFile(withFile(withFile(key, position, king, 2), position, king, 3), position, king, 4);
  key = withSet(withSet(key, zone, own.byArmy), zone, own.twiceByArmy);
  return withSet(withSet(key, zone, enemy.byAny), zone, enemy.twiceByArmy);
}
