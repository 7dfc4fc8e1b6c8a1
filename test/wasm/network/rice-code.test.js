import { expect, test } from "vitest";
import { seededRandom } from "../../../src/base/random.ts";
import { packRows, unpackRows } from "../../../src/wasm/network/rice-code.ts";

test("a row is written as its format says", () => {
  // k = 0, then 1, 01, 001 and 1; k = 2, then 01 01, 01 10, 001 00 and 1 11. Each byte starts at its lowest bit.
  const bits = "000 1 01 001 1 010 0101 0110 00100 111".replaceAll(" ", "");
  const bytes = bits.match(/.{1,8}/g).map((byte) => parseInt([...byte].reverse().join(""), 2));
  expect([...packRows(Int8Array.of(0, -1, 1, 0, 3, -3, 4, -2), 4)]).toEqual(bytes);
});

test("rows of every size of weight come back, and bytes too few or too many are noticed", () => {
  const random = seededRandom(1);
  for (const largest of [0, 1, 5, 30, 128]) {
    const values = Int8Array.from({ length: 320 }, () => Math.floor((2 * random() - 1) * largest));
    values.set([-128, 127], 100);
    const bytes = packRows(values, 32);
    expect(unpackRows(bytes, 32, 320)).toEqual(values);
    expect(unpackRows(bytes.subarray(0, -1), 32, 320)).toBeUndefined();
    expect(unpackRows(Uint8Array.of(...bytes, 0), 32, 320)).toBeUndefined();
  }
  expect(unpackRows(new Uint8Array(100), 32, 320)).toBeUndefined();
});
