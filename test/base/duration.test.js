import { expect, test } from "vitest";
import { parseDuration } from "../../src/base/duration.ts";

test.each([
  ["100", 100],
  ["100ms", 100],
  ["0.1s", 100],
  ["5 s", 5000],
  ["10m", 600_000],
  ["10min", 600_000],
  ["1.5h", 5_400_000],
  ["2d", 172_800_000],
  ["1,000,000", 1_000_000],
  ["1e3", 1000],
])("%s is %d ms", (text, time) => expect(parseDuration("--time", text)).toBe(time));

test.each(["0.1", "0,100", "-5", "5+0.1", "", "3 weeks", "1constructor", "25d"])("%j is refused", (text) =>
  expect(() => parseDuration("--time", text)).toThrow("--time must be a time"),
);

test("a flag says what a bare number counts, and how long it may be", () => {
  expect(["30", "1m"].map((text) => parseDuration("--t", text, { bare: "s" }))).toEqual([30_000, 60_000]);
  expect(() => parseDuration("--t", "30", { bare: "none" })).toThrow("such as 0.5s");
  expect(() => parseDuration("--t", "11s", { max: 10_000 })).toThrow("up to 10s");
  expect(() => parseDuration("--t", "0", { min: 1 })).toThrow("at least 1ms");
});
