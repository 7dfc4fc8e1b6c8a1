import { expect, it } from "vitest";
import { tangledBook } from "../../../bench/book/generate.ts";
import { flipSetup } from "../../../src/engine/book/entry.ts";
import { buildGraph } from "../../../src/tools/book/solve/build-graph.ts";
import { LEAF } from "../../../src/tools/book/solve/graph.ts";
import { nextPositions } from "../../../src/tools/book/solve/next.ts";
import { parseGameLine } from "../../../src/shogi/game-line.ts";
import { formatSfen, parseSfen, START_SFEN } from "../../../src/shogi/sfen.ts";
import { after, board, bookText, read, toDb } from "../../support/books.js";

function next(text, { roots = ["startpos"], ...options } = {}) {
  return nextPositions(read(text), board, {
    roots: roots.map(parseGameLine),
    count: 10,
    noise: 0,
    seed: 1,
    ...options,
  });
}

const TREE = bookText({
  "": ["7g7f none 0", "2g2f none 20", "5g5f none -90"],
  "7g7f": ["3c3d none -30", "8c8d none -50"],
});

it("lists where the best line ends, again and again", () => {
  expect(next(TREE)).toEqual(["7g7f 3c3d", "7g7f 8c8d", "2g2f", "5g5f"].map((moves) => after(moves)));
  expect(next(TREE, { count: 1 })).toEqual([after("7g7f 3c3d")]);
  expect(next(TREE, { maxPly: 2 })).toEqual([after("2g2f"), after("5g5f")]);
});

it("updates the scores above a leaf that it has taken", () => {
  const text = bookText({
    "": ["7g7f none 0", "2g2f none 20"],
    "7g7f": ["3c3d"],
    "7g7f 3c3d": ["2g2f none 50", "6g6f none 10"],
  });
  expect(next(text)).toEqual(["7g7f 3c3d 2g2f", "2g2f", "7g7f 3c3d 6g6f"].map((moves) => after(moves)));
});

it("lists a root that is not in the book, and counts plies from each root", () => {
  expect(next("")).toEqual([START_SFEN]);
  const roots = ["startpos moves 9g9f", after("7g7f").replace(/2$/, "40")];
  expect(next(TREE, { roots, count: 1 })).toEqual([after("9g9f"), after("7g7f 3c3d").replace(/3$/, "41")]);
});

it("follows a line through a flipped position", () => {
  const flip = `sfen ${formatSfen(flipSetup(parseSfen(after("7g7f"))))}\n2g2f none 5\n`;
  expect(next(bookText({ "": ["7g7f"] }) + flip)).toEqual([after("7g7f 8c8d")]);
});

it("gets out of a best line that repeats", () => {
  const text = bookText({ "": ["7g7f none -20"], "2h3h": ["3c3d none -30"], "2h3h 8b7b": [], "2h3h 8b7b 3h2h": [] });
  expect(next(text).sort()).toEqual([after("7g7f"), after("2h3h 3c3d")].sort());
});

it("lists new, distinct positions that depend on the seed and not on the order of the book", () => {
  const text = [...tangledBook(board.setGame("startpos"), 500)].join("");
  const options = { count: 40, noise: 100 };
  const sfens = next(text, options);
  expect(new Set(sfens.map((sfen) => sfen.replace(/\d+$/, ""))).size).toBe(40);
  const { index } = buildGraph(read(text), board);
  expect(sfens.filter((sfen) => index.get(parseSfen(sfen)) !== LEAF)).toEqual([]);
  expect(next(toDb(read(text)), options)).toEqual(sfens);
  expect(next(text, { ...options, seed: 2 })).not.toEqual(sfens);
});

it("never lets noise change which of a position's leaves is best", () => {
  const text = bookText({ "": ["7g7f none 1", "2g2f none 2"] });
  for (let seed = 0; seed < 20; seed++) expect(next(text, { count: 1, noise: 500, seed })).toEqual([after("2g2f")]);
});
