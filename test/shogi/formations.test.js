import { expect, test } from "vitest";
import { sfensOf, strategyOf } from "../../src/review/strategy.ts";
import { castleIn, CASTLES } from "../../src/shogi/formations/castles.ts";
import { seenBy } from "../../src/shogi/formations/pattern.ts";
import { HANDICAPS } from "../../src/shogi/handicaps.ts";
import { BLACK, COLORS, makePiece } from "../../src/shogi/pieces.ts";
import { emptySetup } from "../../src/shogi/setup.ts";
import { parseSfen } from "../../src/shogi/sfen.ts";
import { line } from "../records/samples.js";

const strategy = (moves, start) => strategyOf(sfensOf(line(moves, start)));
const WINGS = "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b";

test.each([
  ["yagura", "7g7f 8c8d 7i6h 3c3d 6h7g 7a6b 2g2f 3a4b 6i7h"],
  ["bishop-exchange", "2g2f 8c8d 2f2e 8d8e 7g7f 4a3b 8h7g 3c3d 7i6h 2b7g+ 6h7g"],
  ["bishop-exchange", "7g7f 3c3d 2g2f 4a3b 6i7h 2b8h+ 7i8h"],
  ["double-wing", `${WINGS} 2e2d 2c2d 2h2d P*2c 2d2f`],
  ["double-wing", `${WINGS} 7g7f 3c3d`],
  ["side-pawn", "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d"],
  ["gangi", "7g7f 3c3d 2g2f 4c4d 2f2e 2b3c 3i4h 3a3b 3g3f 3b4c 7i7h 4a3b"],
  ["right-fourth-file", "7g7f 3c3d 4g4f 8c8d 2h4h"],
  ["central", "7g7f 3c3d 2g2f 5c5d 2f2e 8b5b"],
  ["fourth-file", "7g7f 3c3d 6g6f 8c8d 2h6h"],
  ["third-file", "7g7f 3c3d 2g2f 4c4d 2f2e 2b3c 3i4h 8b3b"],
  ["opposing", "7g7f 3c3d 2g2f 8b4b 5i6h 2b8h+ 7i8h 4b2b 6h7h 5a6b 3i4h 6b7b 4i5h"],
  ["double-ranging", "7g7f 3c3d 6g6f 8b3b 2h6h"],
  ["other", "1g1f 9c9d 5i5h 5a5b"],
  ["other", ""],
])("%s: %s", (opening, moves) => expect(strategy(moves).opening).toBe(opening));

test("a rook that goes to the centre from a finished Yagura does not range", () => {
  const moves = "7g7f 8c8d 7i6h 3c3d 6h7g 7a6b 6i7h 4a3b 5i6i 5a4a 5g5f 5c5d 3i4h 3a4b 4h5g 6a5b 2h5h";
  expect(strategy(moves)).toMatchObject({ opening: "yagura", rooks: { black: "static" } });
});

test("a handicap is named, and a game from a diagram is not", () => {
  expect(strategy("3c3d 2h6h", `sfen ${HANDICAPS.bishop}`).opening).toBe("handicap");
  expect(strategy("2h6h", "sfen 4k4/9/9/9/9/9/9/7R1/4K4 b - 1").opening).toBe("other");
});

test("each side's castle is the furthest that it built", () => {
  const moves =
    "7g7f 3c3d 6g6f 8c8d 2h6h 5a4b 5i4h 4b3b 4h3h 6a5b 3h2h 7a6b 3i3h 5c5d 6i5h 2b3c 4g4f 3b2b 5h4g 1a1b 1g1f 2b1a 1f1e 3a2b";
  const castlesAfter = (count) => strategy(moves.split(" ").slice(0, count).join(" ")).castles;
  expect([6, 15, 24].map(castlesAfter)).toEqual([
    { black: "other", white: "other" },
    { black: "mino", white: "boat" },
    { black: "high-mino", white: "static-anaguma" },
  ]);
});

test.each([
  ["gold-yagura", "9/9/9/9/9/2PP5/PPSG5/1KG6/LN7"],
  ["elmo", "9/9/9/9/9/2P6/PP1PP4/1BKS5/LNG6"],
  ["left-mino", "9/9/9/9/9/2P6/PP1PP4/1KS1G4/LN1G5"],
  ["right-king", "9/9/9/9/9/5PP2/4PSNPP/4GK3/7RL"],
  ["central-house", "9/9/9/9/9/9/3PPP3/1SG1KSG2/9"],
  ["silver-crown", "9/9/9/9/9/5PPPP/5GNS1/6GK1/8L"],
  [undefined, "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"],
])("%s is seen in a diagram", (name, board) => expect(castleIn(parseSfen(`${board} b -`), BLACK)).toBe(name));

test.each(Object.entries(CASTLES))("%s is hidden by no castle before it, for either side", (name, { patterns }) => {
  for (const pattern of patterns)
    for (const color of COLORS) {
      const setup = emptySetup();
      for (const { type, squares } of pattern) setup.squares[seenBy(color, squares[0])] = makePiece(color, type);
      expect(castleIn(setup, color)).toBe(name);
    }
});
