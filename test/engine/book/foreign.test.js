// Apery's and ShogiGUI's formats.
import { describe, expect, it } from "vitest";
import { aperyKey } from "../../../src/engine/book/format/apery-key.ts";
import { formatMoveLine } from "../../../src/engine/book/format/db-lines.ts";
import { openBook } from "../../../src/engine/book/play/open.ts";
import { parseSfen, START_SFEN } from "../../../src/shogi/sfen.ts";
import { after, fileOf, read } from "../../support/books.js";

const open = (bytes) => openBook(fileOf(bytes), { onTheFly: false, ignoresPly: true, notify: () => undefined });
const linesAt = (book, moves) => book.find(parseSfen(after(moves))).map((move) => formatMoveLine(move));
const EXCHANGE = "7g7f 3c3d 8h2b+ 3a2b";

describe("Apery's book", () => {
  const keyOf = (sfen) => aperyKey(parseSfen(sfen)).reduce((key, half) => (key << 32n) | BigInt(half), 0n);
  const square = (file, rank) => (file - 1) * 9 + rank - 1;
  const records = [
    ["7g7f", (square(3, 3) << 7) | square(3, 4), 7, -20],
    ["7g7f 3c3d", (1 << 14) | (square(8, 8) << 7) | square(2, 2), 1, 0],
    [EXCHANGE, (85 << 7) | square(4, 5), 2, 5],
    ["1g1f 1c1d 9g9f 9c9d", (square(7, 7) << 7) | square(7, 6), 1, 0],
  ].map(([moves, move, count, value]) => {
    const record = Buffer.alloc(16);
    record.writeBigUInt64LE(keyOf(after(moves)));
    record.writeUInt16LE(move, 8);
    record.writeUInt16LE(count, 10);
    record.writeInt32LE(value, 12);
    return record;
  });
  const bytes = Buffer.concat(records.sort((a, b) => Number(a.readBigUInt64LE() - b.readBigUInt64LE())));

  it.each([
    [START_SFEN, 0xeebe8ee7e1ad7e15n],
    ["ln1gk1snl/6gb1/2sppppp1/p7p/2R6/Pr4P2/2PPPPN1P/1BGK2S2/LNS2G2L w 3Pp 26", 0x7020a21ad03aa7ffn],
    ["lnsgk1snl/1r4g2/p1pppp1pp/6p2/1p5P1/2P6/PPSPPPP1P/7R1/LN1GKGSNL w Bb 12", 0xe783dab6ffe859acn],
  ])("has ShogiHome's hash for %s", (sfen, key) => expect(keyOf(sfen)).toBe(key));

  it("is searched as it is, and converted as far as its lines lead", () => {
    const warnings = [];
    for (const book of [open(bytes), read(bytes, warnings)])
      expect(["7g7f", "7g7f 3c3d", EXCHANGE, "2g2f"].map((moves) => linesAt(book, moves))).toEqual([
        ["3c3d none -20 0 7"],
        ["8h2b+ none 0 0 1"],
        ["B*4e none 5 0 2"],
        [],
      ]);
    expect(warnings).toEqual([expect.stringContaining("1 of its 4 positions are left out")]);
  });

  it("is refused if it is cut off", () => expect(() => open(bytes.subarray(0, -3))).toThrow(/cut off/));
});

describe("ShogiGUI's book", () => {
  const varint = (value) => (value < 128n ? [Number(value)] : [Number(value & 127n) | 128, ...varint(value >> 7n)]);
  const number = (field, value) => [field << 3, ...varint(BigInt.asUintN(64, BigInt(value)))];
  const nested = (field, bytes) => [(field << 3) | 2, ...varint(BigInt(bytes.length)), ...bytes];
  const move = (bits, weight, next = -1) =>
    nested(9, [...number(1, bits | 0), ...number(3, weight), ...number(4, next)]);
  const state = (id, ...fields) => nested(3, [...number(1, id), ...fields.flat()]);
  const bytes = Buffer.from([
    ...nested(1, []),
    ...state(0, nested(7, [...Buffer.from(START_SFEN)]), move(0x01007677, 5, 1), move(0x01001617, 0)),
    ...state(1, move(0x91003433, 0, 2)),
    ...state(2, move(0x06682288, 1, 3)),
    ...state(3, move(0x94e02231, 1, 4)),
    ...state(4, move(0x06004500, 3)),
  ]);

  it("gives each position the moves that have a weight, or all if none has", () => {
    const warnings = [];
    for (const book of [open(bytes), read(bytes, warnings)])
      expect(["", "7g7f", EXCHANGE].map((moves) => linesAt(book, moves))).toEqual([
        ["7g7f none 0 0 5"],
        ["3c3d none 0 0 0"],
        ["B*4e none 0 0 3"],
      ]);
    expect(warnings).toEqual([expect.stringMatching(/no weight.*: 1$/)]);
  });

  it("gives a book or an InputError however it is damaged", () => {
    expect(() => open(bytes.subarray(0, -3))).toThrow(/cut off/);
    for (let at = 0; at < bytes.length; at++) {
      const damaged = Buffer.from(bytes).fill(bytes[at] ^ (1 << (at % 8)), at, at + 1);
      try {
        open(damaged);
      } catch (error) {
        expect(error.name, `byte ${at}`).toBe("InputError");
      }
    }
  });
});
