// Packs rows of signed bytes that are mostly small, to less than half their size: see docs/training-formats.md.
const SHIFT_BITS = 3;
const SHIFTS = Array.from({ length: 2 ** SHIFT_BITS }, (_, shift) => shift);

/** 0, −1, 1, −2… become 0, 1, 2, 3… */
const fold = (value: number): number => (value << 1) ^ (value >> 31);
const unfold = (folded: number): number => (folded >> 1) ^ -(folded & 1);

export function packRows(values: Int8Array, rowLength: number): Uint8Array {
  const bytes = new Uint8Array(2 * values.length);
  let at = 0;
  const write = (bits: number, count: number): void => {
    for (let bit = 0; bit < count; bit++, at++) bytes[at >> 3]! |= ((bits >> bit) & 1) << (at & 7);
  };
  for (let start = 0; start < values.length; start += rowLength) {
    const row = Array.from(values.subarray(start, start + rowLength), fold);
    const lengths = SHIFTS.map((shift) => row.reduce((sum, folded) => sum + (folded >> shift) + shift, 0));
    const shift = lengths.indexOf(Math.min(...lengths));
    write(shift, SHIFT_BITS);
    for (const folded of row) {
      at += folded >> shift;
      write(2 * folded + 1, 1 + shift);
    }
  }
  return bytes.subarray(0, Math.ceil(at / 8));
}

/** Undefined unless `bytes` hold exactly `count` values. */
export function unpackRows(bytes: Uint8Array, rowLength: number, count: number): Int8Array | undefined {
  const values = new Int8Array(count);
  let at = 0;
  // Past the end come ones, so that no run of zeros is endless.
  const peek = (): number => ((bytes[at >> 3] ?? 255) | ((bytes[(at >> 3) + 1] ?? 255) << 8)) >> (at & 7);
  for (let index = 0, shift = 0; index < count; index++) {
    if (index % rowLength === 0) {
      shift = peek() % SHIFTS.length;
      at += SHIFT_BITS;
    }
    let high = 0;
    for (; (peek() & 1) === 0; at++) high++;
    values[index] = unfold((high << shift) | ((peek() >> 1) & ((1 << shift) - 1)));
    at += 1 + shift;
  }
  return Math.ceil(at / 8) === bytes.length ? values : undefined;
}
