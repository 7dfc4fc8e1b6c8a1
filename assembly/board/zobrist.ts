import { Piece, PIECE_CODES } from "./piece";
import { Square, SQUARE_COUNT } from "./square";

/** One row per square and one for the hands. The column of the empty piece is zero. */
const KEYS = memory.data((SQUARE_COUNT + 1) * PIECE_CODES * 8, 64);

/** Toggled in the board key by every move. No other key uses this bit. */
export const SIDE_KEY: u64 = 1;

export function boardKeyOf(piece: Piece, square: Square): u64 {
  return load<u64>((square << 8) + (piece << 3), KEYS);
}

/** Added once for each copy held. */
export function handKeyOf(piece: Piece): u64 {
  return boardKeyOf(piece, SQUARE_COUNT);
}

/** The SplitMix64 finaliser. */
function scramble(seed: u64): u64 {
  let bits = (seed ^ (seed >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

export function initZobrist(): void {
  for (let index = 0; index < (SQUARE_COUNT + 1) * PIECE_CODES; index++) {
    if (index % PIECE_CODES != 0)
      store<u64>(KEYS + (index << 3), scramble(<u64>index * 0x9e3779b97f4a7c15) & ~SIDE_KEY);
  }
}
