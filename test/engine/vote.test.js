import { expect, test } from "vitest";
import { MATE } from "../../src/shogi/score.ts";
import { electLine } from "../../src/engine/vote.ts";

const line = (move, score, depth = 10) => ({ moves: [move], score, depth, bound: "exact", selectiveDepth: depth });

test.each([
  ["two threads outvote one", [line(1, 50), line(2, 48), line(2, 46)], 2],
  ["depth counts", [line(1, 50, 8), line(2, 50, 12)], 2],
  ["the fastest mate overrides", [line(1, 900, 20), line(1, 900, 20), line(2, MATE - 9, 5), line(3, MATE - 5, 5)], 3],
  ["a move seen to lose is out", [line(1, 100), line(1, 100), line(1, 8 - MATE), line(2, -300)], 2],
])("voting: %s", (_name, lines, winner) => expect(electLine(lines).moves).toEqual([winner]));
