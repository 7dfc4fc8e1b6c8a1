// Apery's hash of a position. Its random numbers are the first outputs of the 64-bit Mersenne Twister with the default seed.
import { BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER, SQUARE_COUNT, WHITE } from "../../../shogi/pieces.ts";
import type { Setup } from "../../../shogi/setup.ts";

/** The high and the low 32 bits. */
export type AperyKey = [number, number];

const HAND_ORDER = [PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK];
const HAND_COUNTS = 19;
const HANDS_AT = 31 * SQUARE_COUNT;
const TURN_AT = HANDS_AT + HAND_ORDER.length * HAND_COUNTS;

/** MT19937-64, as C++ defines it. */
function* mersenneTwister(seed = 5489n): Generator<bigint, never> {
  const [SIZE, SHIFT, LOW_BITS] = [312, 156, 2n ** 31n - 1n];
  const state = BigUint64Array.from({ length: SIZE }, () => seed);
  for (let index = 1; index < SIZE; index++)
    state[index] = 6364136223846793005n * (state[index - 1]! ^ (state[index - 1]! >> 62n)) + BigInt(index);
  for (let index = 0; ; index = (index + 1) % SIZE) {
    const joined = (state[index]! & ~LOW_BITS) | (state[(index + 1) % SIZE]! & LOW_BITS);
    let bits = state[(index + SHIFT) % SIZE]! ^ (joined >> 1n) ^ (joined & 1n ? 0xb5026f5aa96619e9n : 0n);
    state[index] = bits;
    bits ^= (bits >> 29n) & 0x5555555555555555n;
    bits ^= (bits << 17n) & 0x71d67fffeda60000n;
    bits ^= (bits << 37n) & 0xfff7eee000000000n;
    yield bits ^ (bits >> 43n);
  }
}

let halves: Uint32Array | undefined;

function makeTable(): Uint32Array {
  const random = mersenneTwister();
  const numbers = Array.from({ length: TURN_AT + 1 }, () => random.next().value);
  return Uint32Array.from(numbers.flatMap((bits) => [Number(bits >> 32n), Number(bits & 0xffffffffn)]));
}

/** Only the mover's hand counts, since the other follows from it. */
export function aperyKey({ squares, hands, side }: Setup): AperyKey {
  const table = (halves ??= makeTable());
  let [high, low] = [0, 0];
  const add = (index: number): void => {
    high ^= table[2 * index]!;
    low ^= table[2 * index + 1]!;
  };
  for (let square = 0; square < SQUARE_COUNT; square++)
    if (squares[square]) add(squares[square]! * SQUARE_COUNT + square);
  HAND_ORDER.forEach((type, order) => add(HANDS_AT + order * HAND_COUNTS + hands[side][type]!));
  if (side === WHITE) add(TURN_AT);
  return [high >>> 0, low >>> 0];
}
