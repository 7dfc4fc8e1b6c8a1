// A layer that skips its zero inputs. Weights are widened to 16 bits and stored by pairs of inputs, [pair][output][2],
// so that one dot instruction serves four outputs and a pair of zeros can be skipped whole. The pairs that count are
// named in a list, by their byte offsets as u16.

/** For each byte, the byte offsets (4 per pair) of its set bits, as eight u16. */
const SET_BIT_OFFSETS = memory.data(256 * 16, 64);

/** What `listNonZeroPairs` may write past the end of its list. */
export const PAIR_LIST_SLACK: usize = 64;

export function initPairTables(): void {
  for (let byte = 0; byte < 256; byte++) {
    let cursor = SET_BIT_OFFSETS + (byte << 4);
    for (let bits = byte; bits != 0; bits &= bits - 1, cursor += 2) store<u16>(cursor, ctz(bits) << 2);
  }
}

/** Lists the set bits of `byte` as pair offsets from `base`. @inline */
function listPairs(cursor: usize, byte: i32, base: v128): usize {
  v128.store(cursor, i16x8.add(base, v128.load(byte << 4, SET_BIT_OFFSETS)));
  return cursor + (popcnt(byte) << 1);
}

/**
 * Lists the non-zero pairs among 32 inputs that are not negative. Each lane of `base` is the first pair's offset, and
 * of `middle` the ninth's. @inline
 */
export function listNonZeroPairs(cursor: usize, base: v128, middle: v128, a: v128, b: v128, c: v128, d: v128): usize {
  // Narrowing saturates, so each pair becomes one byte that is zero only if both values are.
  const pairs = i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
  const nonZero = i8x16.bitmask(i8x16.gt_s(pairs, i8x16.splat(0)));
  return listPairs(listPairs(cursor, nonZero & 255, base), nonZero >> 8, middle);
}

/** @inline */
export function addProducts(sums: v128, pair: v128, weights: usize, at: usize): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(pair, v128.load(weights + at)));
}

/** @inline */
function twoProducts(pairA: v128, columnA: usize, pairB: v128, columnB: usize, at: usize): v128 {
  return addProducts(i32x4.dot_i16x8_s(pairA, v128.load(columnA + at)), pairB, columnB, at);
}

/** @inline */
function storeFourSums(sums: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(sums, a);
  v128.store(sums, b, 16);
  v128.store(sums, c, 32);
  v128.store(sums, d, 48);
}

/** `outputs` is 8, 16, 24 or 32, and constant at each call. @inline */
function sparseProductOf(
  outputs: i32,
  inputs: usize,
  list: usize,
  listEnd: usize,
  weights: usize,
  biases: usize,
  sums: usize,
): void {
  let s0 = v128.load(biases);
  let s1 = v128.load(biases, 16);
  let s2 = v128.load(biases, 32);
  let s3 = v128.load(biases, 48);
  let s4 = v128.load(biases, 64);
  let s5 = v128.load(biases, 80);
  let s6 = v128.load(biases, 96);
  let s7 = v128.load(biases, 112);
  let cursor = list;
  // So few outputs leave a pass too little to do, unless it takes several pairs.
  for (; outputs <= 16 && cursor + 8 <= listEnd; cursor += 8) {
    const a = <usize>load<u16>(cursor);
    const b = <usize>load<u16>(cursor, 2);
    const c = <usize>load<u16>(cursor, 4);
    const d = <usize>load<u16>(cursor, 6);
    const pairA = v128.load32_splat(inputs + a);
    const pairB = v128.load32_splat(inputs + b);
    const columnA = weights + a * outputs;
    const columnB = weights + b * outputs;
    s0 = i32x4.add(s0, twoProducts(pairA, columnA, pairB, columnB, 0));
    s1 = i32x4.add(s1, twoProducts(pairA, columnA, pairB, columnB, 16));
    if (outputs == 16) {
      s2 = i32x4.add(s2, twoProducts(pairA, columnA, pairB, columnB, 32));
      s3 = i32x4.add(s3, twoProducts(pairA, columnA, pairB, columnB, 48));
      storeFourSums(sums, s0, s1, s2, s3);
    }
    const pairC = v128.load32_splat(inputs + c);
    const pairD = v128.load32_splat(inputs + d);
    const columnC = weights + c * outputs;
    const columnD = weights + d * outputs;
    s0 = i32x4.add(s0, twoProducts(pairC, columnC, pairD, columnD, 0));
    s1 = i32x4.add(s1, twoProducts(pairC, columnC, pairD, columnD, 16));
    if (outputs == 8) continue;
    s2 = i32x4.add(s2, twoProducts(pairC, columnC, pairD, columnD, 32));
    s3 = i32x4.add(s3, twoProducts(pairC, columnC, pairD, columnD, 48));
  }
  for (; cursor < listEnd; cursor += 2) {
    const offset = <usize>load<u16>(cursor);
    const pair = v128.load32_splat(inputs + offset);
    const column = weights + offset * outputs;
    s0 = addProducts(s0, pair, column, 0);
    s1 = addProducts(s1, pair, column, 16);
    if (outputs == 8) continue;
    s2 = addProducts(s2, pair, column, 32);
    s3 = addProducts(s3, pair, column, 48);
    if (outputs == 16) continue;
    // V8 issues every load of a pass before any arithmetic, runs out of registers, and keeps sums in memory.
    // These stores make it finish the first half before it loads the second.
    v128.store(sums, s0);
    v128.store(sums, s1, 16);
    v128.store(sums, s2, 32);
    s4 = addProducts(s4, pair, column, 64);
    s5 = addProducts(s5, pair, column, 80);
    if (outputs == 24) continue;
    s6 = addProducts(s6, pair, column, 96);
    s7 = addProducts(s7, pair, column, 112);
  }
  storeFourSums(sums, s0, s1, s2, s3);
  storeFourSums(sums + 64, s4, s5, s6, s7);
}

/** sums = biases + weights × the listed pairs of inputs. Reads 32 biases and writes 32 sums whatever `outputs` is. */
export function sparseProduct(
  outputs: i32,
  inputs: usize,
  list: usize,
  listEnd: usize,
  weights: usize,
  biases: usize,
  sums: usize,
): void {
  if (outputs == 32) sparseProductOf(32, inputs, list, listEnd, weights, biases, sums);
  else if (outputs == 16) sparseProductOf(16, inputs, list, listEnd, weights, biases, sums);
  else if (outputs == 24) sparseProductOf(24, inputs, list, listEnd, weights, biases, sums);
  else sparseProductOf(8, inputs, list, listEnd, weights, biases, sums);
}
