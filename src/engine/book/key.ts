// A position as a key in memory: 96 digits of 5 bits, for the squares, the hands and the side to move. It is twice the
// size of a PackedSfen, but many times faster to make and to read, and it needs no kings. It is never stored in a file.
import { BLACK, GOLD, PAWN, SQUARE_COUNT, WHITE } from "../../shogi/pieces.ts";
import type { Setup } from "../../shogi/setup.ts";

export const KEY_WORDS = 16;
const DIGITS_PER_WORD = 6;
const SIDE_DIGIT = 95;

const digits = new Uint8Array(KEY_WORDS * DIGITS_PER_WORD);
const squareDigits = digits.subarray(0, SQUARE_COUNT);

function handDigit(color: number, type: number): number {
  return SQUARE_COUNT + color * GOLD + type - PAWN;
}

/** `setup` must have passed `checkSetup`. */
export function encodeKey({ squares, hands, side }: Setup, key: Int32Array): void {
  digits.set(squares);
  for (let type = PAWN; type <= GOLD; type++) {
    digits[handDigit(BLACK, type)] = hands[BLACK][type]!;
    digits[handDigit(WHITE, type)] = hands[WHITE][type]!;
  }
  digits[SIDE_DIGIT] = side;
  for (let word = 0, at = 0; word < KEY_WORDS; word++) {
    let bits = 0;
    for (let shift = 0; shift < 5 * DIGITS_PER_WORD; shift += 5) bits |= digits[at++]! << shift;
    key[word] = bits;
  }
}

/** Fills all of `setup` but its ply. */
export function decodeKey(words: Int32Array, offset: number, setup: Setup): void {
  for (let word = 0, at = 0; word < KEY_WORDS; word++) {
    const bits = words[offset + word]!;
    for (let shift = 0; shift < 5 * DIGITS_PER_WORD; shift += 5) digits[at++] = (bits >> shift) & 31;
  }
  setup.squares.set(squareDigits);
  for (let type = PAWN; type <= GOLD; type++) {
    setup.hands[BLACK][type] = digits[handDigit(BLACK, type)]!;
    setup.hands[WHITE][type] = digits[handDigit(WHITE, type)]!;
  }
  setup.side = digits[SIDE_DIGIT] ? WHITE : BLACK;
}

export function hashKey(words: Int32Array, offset: number): number {
  let hash = 0;
  for (let at = offset; at < offset + KEY_WORDS; at++) {
    hash = Math.imul(hash ^ words[at]!, 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return hash;
}
