import { describe, expect, test } from "vitest";
import { packSfen, unpackSfen } from "../../src/shogi/packed-sfen.ts";
import { formatSfen, parseSfen } from "../../src/shogi/sfen.ts";

const CASES = [
  [
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c",
  ],
  [
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
    "2381510a86f515e900473c3ed5010020c52758530004cb48123fc3f99024ebbc",
  ],
  ["4k4/9/9/9/9/9/9/9/4K4 b RBGrbg 1", "5824000000000000000000c0797ceef32b499224499224a594526badadb5d6de"],
  [
    "4k4/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "5924126120113f0b897090088f4420111e12e120111f0b8930a4d4da5a7bbf7e",
  ],
];

describe("PackedSfen", () => {
  test.each(CASES)("%s", (sfen, hex) => {
    expect(Buffer.from(packSfen(parseSfen(sfen))).toString("hex")).toBe(hex);
    expect(formatSfen(unpackSfen(Buffer.from(`ff${hex}ff`, "hex"), 1))).toBe(sfen);
  });

  test("refuses what it cannot hold", () => {
    expect(() => packSfen(parseSfen("4k4/9/9/9/9/9/9/9/9 b G 1"))).toThrow("without Black's king");
    expect(() => packSfen(parseSfen("4k4/9/9/9/9/9/9/9/4K4 b 5G 1"))).toThrow("5 golds");
  });

  test("refuses damaged bytes", () => {
    expect(() => unpackSfen(new Uint8Array(31))).toThrow("cut off");
    expect(() => unpackSfen(new Uint8Array(32))).toThrow("White's king");
    expect(() => unpackSfen(Buffer.from("5824" + "ff".repeat(30), "hex"))).toThrow("runs past");
    expect(() => unpackSfen(Buffer.from("5824" + "00".repeat(30), "hex"))).toThrow("pawns");
  });
});
