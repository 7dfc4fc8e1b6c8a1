import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText, encodeShiftJis } from "../../src/base/encoding.ts";

const TEXT = "先手：髙橋①\n   1 ７六歩(77)\n";

test.each(["utf8", "cp932", "eucjp", "utf16le", "utf16be"])("%s is read, with a BOM or without", (encoding) => {
  for (const addBOM of [false, true]) expect(decodeText(iconv.encode(TEXT, encoding, { addBOM }))).toBe(TEXT);
});

test("Shift_JIS is written as Windows reads it", () => {
  expect(iconv.decode(Buffer.from(encodeShiftJis(`${TEXT}～😀`)), "cp932")).toBe(`${TEXT}～?`);
});
