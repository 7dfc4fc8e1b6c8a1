import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { seededRandom } from "../../../src/base/random.ts";
import { Engine } from "../../../src/engine/engine.ts";
import { DISK_BOOKS } from "../../../src/node/disk-books.ts";
import { loadCore, nodePlatform } from "../../../src/node/platform.ts";
import { formatMove } from "../../../src/shogi/move.ts";
import { toCentipawns } from "../../../src/shogi/score.ts";
import { bookExtension } from "../../../src/usi/book-extension.ts";
import { board, bookText, fileOf, read, toYbb } from "../../support/books.js";
import { scratchFolder } from "../../support/process.js";

const CLOCK = { clock: { time: [1000, 1000], increment: [0, 0], byoyomi: 0 } };
const core = loadCore("single");

/** `book` is a BookSource, or the entries of the book that `BookFile` names. */
async function player(book, settings = {}) {
  const source = book.open ? book : { open: () => [fileOf(bookText(book))] };
  const extension = bookExtension(source, seededRandom(1));
  const engine = new Engine(nodePlatform(core), [extension]);
  onTestFinished(() => engine.close());
  const notices = [];
  engine.onNotice = ({ code, message }) => code.startsWith("book") && notices.push(message);
  for (const [name, value] of Object.entries({
    USI_Hash: 1,
    ...(book.open ? {} : { BookFile: "test.db" }),
    ...settings,
  }))
    engine.options.set(name, value);
  await extension.prepare(engine);
  const answer = (position = "startpos", limits = CLOCK) => {
    engine.setPosition(position);
    return extension.answer(engine, limits);
  };
  /** How often each move is played in 200 tries. */
  const tally = (position) => {
    const counts = {};
    for (let round = 0; round < 200; round++) {
      const result = answer(position);
      const move = result ? formatMove(result.bestMove) : "search";
      counts[move] = (counts[move] ?? 0) + 1;
    }
    return counts;
  };
  return {
    engine,
    notices,
    answer,
    tally,
    played: (position) => Object.keys(tally(position)).sort().join(" "),
    prepare: () => extension.prepare(engine),
  };
}

// The first move, by count, is not the best by value.
const BOOK = {
  "": ["2g2f none 60 10 15", "7g7f 8c8d 40 20 80", "5g5f none 10 20 4", "1g1f none 9 20 1"],
  "2g2f": ["8c8d none -50 12 3", "3c3d none -70 12 1"],
};

describe("the choice", () => {
  it.each([
    [{}, "2g2f 5g5f 7g7f"],
    [{ BookEvalDiff: 0 }, "2g2f 7g7f"],
    [{ BookEvalDiff: 0, BookEvalBlackDiff: 31 }, "1g1f 2g2f 5g5f 7g7f"],
    [{ BookEvalBlackLimit: 41 }, "2g2f"],
    [{ NarrowBook: true }, "2g2f 7g7f"],
    [{ BookDepthLimit: 20, BookDepthWhiteLimit: 99 }, "2g2f 5g5f 7g7f"],
    [{ BookMoves: 1, BookEvalWhiteLimit: 99 }, "2g2f 5g5f 7g7f"],
    [{ BookMoves: 0 }, "search"],
    [{ BookIgnoreRate: 100 }, "search"],
    [{ BookIgnoreRate: 50, BookEvalBlackLimit: 41 }, "2g2f search"],
    [{ USI_OwnBook: false }, "search"],
    [{ OwnBook: false }, "search"],
    [{ Strategy: "Yagura" }, "search"],
    [{ BookFile: "no_book" }, "search"],
    [{ USI_AnalyseMode: true }, "search"],
  ])("under %j is among %s", async (settings, moves) => {
    const { played, notices } = await player(BOOK, { BookPvMoves: 1, ...settings });
    expect(played()).toBe(moves);
    expect(notices).toEqual([]);
  });

  it.each([
    [{ BookDepthLimit: 13 }, /depth of 12 is below BookDepthLimit/],
    [{ BookDepthWhiteLimit: 13 }, /BookDepthWhiteLimit/],
    [{ BookEvalWhiteLimit: -49 }, /below BookEvalWhiteLimit/],
  ])("says why nothing passes %j", async (settings, reason) => {
    const { answer, notices } = await player(BOOK, settings);
    expect(answer("startpos moves 2g2f")).toBeUndefined();
    expect(notices).toEqual([expect.stringMatching(reason)]);
  });

  it("is uniform, or follows the counts", async () => {
    expect((await player(BOOK)).tally()["7g7f"]).toBeLessThan(90);
    expect((await player(BOOK, { ConsiderBookMoveCount: true })).tally()["7g7f"]).toBeGreaterThan(140);
    const uncounted = { "": ["7g7f none 0 0 0", "2g2f none 0 0 0"] };
    expect((await player(uncounted, { ConsiderBookMoveCount: true, NarrowBook: true })).played()).toBe("2g2f 7g7f");
  });

  it("drops illegal moves with a notice, and allows a non-promotion", async () => {
    const { answer, notices } = await player({ "7g7f 3c3d": ["8h1a none 900", "8h2b none 0"] });
    expect(formatMove(answer("startpos moves 7g7f 3c3d").bestMove)).toBe("8h2b");
    expect(notices).toEqual([expect.stringMatching(/illegal.*8h1a/)]);
  });

  it("plays a flipped position's moves, flipped back", async () => {
    const flipped = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
    const { bestMove, ponderMove } = (await player({ "": ["7g7f 8c8d"] })).answer(flipped);
    expect([bestMove, ponderMove].map(formatMove)).toEqual(["3c3d", "2g2f"]);
    expect((await player(BOOK, { FlippedBook: false })).answer(flipped)).toBeUndefined();
  });

  it("shows every move with its stored value, depth, share and line, and ponders on the next book move", async () => {
    const { lines, ponderMove } = (await player(BOOK, { BookEvalBlackLimit: 41 })).answer();
    expect(
      lines.map(({ moves, score, depth, share }) => [
        moves.map(formatMove).join(" "),
        toCentipawns(score),
        depth,
        share,
      ]),
    ).toEqual([
      ["2g2f 8c8d", 60, 10, 0.15],
      ["7g7f 8c8d", 40, 20, 0.8],
      ["5g5f", 10, 20, 0.04],
      ["1g1f", 9, 20, 0.01],
    ]);
    expect(formatMove(ponderMove)).toBe("8c8d");
  });

  it("ends a line at a repetition or at BookPvMoves, and omits an illegal reply", async () => {
    const cycle = { "": ["2h3h 7g7f"], "2h3h": ["8b7b"], "2h3h 8b7b": ["3h2h"], "2h3h 8b7b 3h2h": ["7b8b"] };
    const { lines, ponderMove } = (await player(cycle)).answer();
    expect([lines[0].moves.length, ponderMove]).toEqual([4, undefined]);
    expect((await player(cycle, { BookPvMoves: 3 })).answer().lines[0].moves).toHaveLength(3);
  });

  it("is left to the search under `go infinite` and `searchmoves`", async () => {
    const { answer } = await player(BOOK);
    expect(answer("startpos", { ...CLOCK, infinite: true })).toBeUndefined();
    expect(answer("startpos", { ...CLOCK, searchMoves: board.setGame("startpos").legalMoves() })).toBeUndefined();
    expect(answer("startpos", { depth: 3 })).toBeDefined();
  });
});

describe("books on disk", () => {
  it("are consulted as a numbered series, with .ybb in place of a missing .db", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "x-000.db"), bookText({ "": ["1g1f"] }));
    writeFileSync(join(folder, "x-002.db"), bookText({ "2g2f": ["1c1d"] }));
    writeFileSync(join(folder, "x.ybb"), toYbb(read(bookText(BOOK))));
    const { played } = await player(DISK_BOOKS, { BookDir: folder, BookFile: "x.db" });
    expect([played(), played("startpos moves 2g2f")]).toEqual(["1g1f", "3c3d 8c8d"]);
  });

  it("are reported once if missing, and opened when they appear or change", async () => {
    const path = join(scratchFolder(), "my book.db");
    const { played, notices, prepare } = await player(DISK_BOOKS, { BookFile: path });
    await prepare();
    expect([played(), notices]).toEqual(["search", [expect.stringContaining(path)]]);
    for (const line of ["7g7f", "2g2f none"]) {
      writeFileSync(path, bookText({ "": [line] }));
      await prepare();
      expect(played()).toBe(line.slice(0, 4));
    }
  });

  it("include a built-in one, which is varied and answers only under a clock", async () => {
    const { answer, played, notices } = await player(DISK_BOOKS, { BookPvMoves: 1 });
    expect(played().split(" ").length).toBeGreaterThan(1);
    expect([answer("startpos", { depth: 3 }), answer("startpos", { moveTime: 100 }), notices]).toEqual([
      undefined,
      undefined,
      [],
    ]);
  });
});
