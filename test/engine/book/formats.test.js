import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { tangledBook } from "../../../bench/book/generate.ts";
import { formatMoveLine } from "../../../src/engine/book/format/db-lines.ts";
import { openBook } from "../../../src/engine/book/play/open.ts";
import { parseSfen, START_SFEN } from "../../../src/shogi/sfen.ts";
import { lacksSharedData, sharedPath } from "../../support/shared.js";
import { after, board, fileOf, read, toDb, toYbb } from "../../support/books.js";

const HANDS = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 80";
const HEADER = "#YANEURAOU-DB2016 1.00\n# NOE:2\n";
const CLEAN = `${HEADER}sfen ${HANDS}\nS*5e none 0 0 12\nsfen ${START_SFEN}\n7g7f 3c3d 50 32 10\n2g2f none -42 0 1\n`;

function open(contents, options) {
  const notices = [];
  const book = openBook(fileOf(contents), {
    onTheFly: false,
    ignoresPly: true,
    notify: (text) => notices.push(text),
    ...options,
  });
  return { notices, find: (sfen) => book.find(parseSfen(sfen)).map((move) => formatMoveLine(move)) };
}

describe("a text book", () => {
  const spellings = {
    "as it is": CLEAN,
    "a BOM and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
    "a BOM and no header": `\ufeff${CLEAN.slice(HEADER.length)}`,
    "CR alone": CLEAN.replaceAll("\n", "\r"),
    "UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
    "no last newline": CLEAN.trimEnd(),
    "blank lines and comments": CLEAN.replaceAll("\n", "\n\n// a\n  # sfen b\n").replace("32 10", "32 10 # c"),
    "a comment in Shift_JIS": Buffer.concat([Buffer.from([0x23, 0x92, 0xe8, 0x90, 0xd5, 0x0a]), Buffer.from(CLEAN)]),
    "tabs and spaces": CLEAN.replace("7g7f 3c3d 50 32 10", " 7g7f\t3c3d   50  32 10 "),
    "missing fields": CLEAN.replace("-42 0 1", "-42"),
    "`none` fields": CLEAN.replace("none 0 0 12", "None none none 12"),
    "empty fields": CLEAN.replace("none 0 0 12", "resign   12"),
    "words after the fields": CLEAN.replace("32 10", "32 10 main line"),
    "full-width characters": CLEAN.replace("none -42", "none\u3000\u2212４２"),
    "hands in another order": CLEAN.replace("RGgsn5p", "5pnsgGR"),
    "no ply": CLEAN.replace("b - 1", "b -"),
    "a position twice": `${CLEAN.replace("50 32 10", "1 2 4")}sfen ${START_SFEN.replace(/1$/, "5")}\n7g7f 3c3d 50 32 6\n`,
    "an empty board as a marker": `sfen 9/9/9/9/9/9/9/9/9 b - 0\nnone none 1 1 1\n${CLEAN}`,
  };

  it.each(Object.entries(spellings))("reads the same with %s", (_, contents) => {
    const warnings = [];
    expect(toDb(read(contents, warnings))).toBe(CLEAN);
    expect(warnings).toEqual([]);
    for (const onTheFly of [false, true]) {
      const book = open(contents, { onTheFly });
      expect(book.find(START_SFEN)).toEqual(["7g7f 3c3d 50 32 10", "2g2f none -42 0 1"]);
      expect(book.find(HANDS)).toEqual(["S*5e none 0 0 12"]);
    }
  });

  it.each([
    ["7g7f 3c3d", "7g7x 3c3d", /^test.db:6: .*"7g7x"/],
    ["7g7f 3c3d", "7g7f 50", /^test.db:6: the reply "50"/],
    ["1B5R1/LNSGKGSNL", "1B5R1", /^test.db:5: .*8 ranks/],
    ["RGgsn5p", "RGgsn50p", /^test.db:3: there are \d+ pawns/],
    [`sfen ${HANDS}\n`, "", /^test.db:3: a move comes before/],
    ["# NOE:2", "x".repeat(2 ** 21), /^test.db:2: the line is longer/],
  ])("names the line where %s is damaged", (good, bad, message) => {
    expect(() => read(CLEAN.replace(good, bad))).toThrow(message);
  });

  it("counts lines rightly where a CRLF straddles two chunks", () => {
    expect(() => read(`#${"x".repeat(2 ** 16 - 2)}\r\nbad\r\n`)).toThrow(/^test.db:2: /);
  });

  it("reports illegal moves, and numbers that are none", () => {
    const warnings = [];
    const book = read(CLEAN.replace("7g7f", "7g7e").replace("-42", "1,000"), warnings);
    expect(warnings).toEqual([
      "test.db:6: 7g7e is illegal, and is left out",
      'test.db:7: the value "1,000" is not a number, and reads as 0',
    ]);
    expect(book.moveCount).toBe(2);
  });

  it("is played from without its bad position, whose moves go to no other", () => {
    const book = open(CLEAN.replace("sfen lnsg", "sfn lnsg"));
    expect(book.notices).toEqual([expect.stringMatching(/^test.db:5: .*skipped/)]);
    expect(book.find(HANDS)).toEqual(["S*5e none 0 0 12"]);
  });
});

describe("searching on the fly", () => {
  const unsorted = [...tangledBook(board.setGame("startpos"), 400)].join("");
  const whole = read(unsorted);

  it.each([
    [".db", toDb(whole)],
    [".ybb", toYbb(whole)],
  ])("finds every position of a %s, and no other", (_, contents) => {
    const book = openBook(fileOf(contents), { onTheFly: true, ignoresPly: true, notify: expect.unreachable });
    const essence = (moves) => moves.map(({ move, value, depth }) => [move, value, depth]);
    for (let index = 0; index < whole.size; index++) {
      board.setSetup(whole.setupOf(index));
      expect(essence(book.find(board.toSetup()))).toEqual(essence(whole.movesOf(index)));
      const neighbour = board.push(board.legalMoves()[0]).toSetup();
      expect(essence(book.find(neighbour))).toEqual(essence(whole.find(neighbour)));
    }
  });

  it.each([
    [unsorted, /not sorted.*book convert/],
    [CLEAN.replace("RGgsn5p", "GRgsn5p"), /not canonical.*book convert/],
  ])("points to convert if the file is not fit for it", (contents, message) => {
    expect(open(contents, { onTheFly: true }).notices).toEqual([expect.stringMatching(message)]);
  });

  it.each([false, true])("matches the ply unless told to ignore it (on the fly: %s)", (onTheFly) => {
    const text = `sfen ${after("7g7f").replace(/ 2$/, "")}\n3c3d\nsfen ${START_SFEN}\n7g7f\nsfen ${START_SFEN}1\n2g2f\n`;
    const book = open(text, { onTheFly, ignoresPly: false });
    expect([after("7g7f"), START_SFEN, `${START_SFEN}1`, `${START_SFEN}2`].map(book.find)).toEqual([
      [],
      ["7g7f none 0 0 1"],
      ["2g2f none 0 0 1"],
      [],
    ]);
    expect(open(toYbb(read(CLEAN)), { onTheFly, ignoresPly: false }).find(`${START_SFEN}1`)).toEqual([]);
    expect(book.notices).toEqual([]);
  });
});

describe("a binary book", () => {
  const bytes = toYbb(read(CLEAN));
  const changed = (offset, value) => Buffer.from(bytes).fill(value, offset, offset + 1);

  it("keeps all but replies and counts", () => {
    expect(toDb(read(bytes))).toBe(CLEAN.replace("3c3d", "none").replace(/^(\S{4} none .*) \d+$/gm, "$1 0"));
  });

  it("may have no depths", () => {
    const one = toYbb(read(`sfen ${START_SFEN}\n7g7f none -7 30\n`));
    expect(open(one.fill(0, 24, 25).subarray(0, -2)).find(START_SFEN)).toEqual(["7g7f none -7 0 0"]);
  });

  it.each([
    [bytes.subarray(0, -1), /cut off/],
    [bytes.subarray(0, 20), /cut off/],
    [changed(23, 0x7f), /cut off/],
    [changed(24, 3), /flags 3/],
    [changed(14, 0x32), /newer version/],
    [gzipSync(CLEAN), /compressed/],
  ])("is refused if it is damaged or unknown (%#)", (contents, message) => {
    expect(() => open(contents)).toThrow(message);
  });

  it("cannot hold a position without a king, as a text book can", () => {
    const book = read("sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1\nG*5b\n");
    expect(toDb(book)).toContain("G*5b");
    expect(() => toYbb(book)).toThrow(/lacks a king/);
  });
});

describe.skipIf(lacksSharedData)("other programs' books", () => {
  const sample = (name) => readFileSync(sharedPath(`books/${name}`));

  it.each(["yaneuraou.db", "yaneuraou-bom-crlf.db", "yaneuraou-no-header.db"])(
    "%s becomes ShogiHome's .ybb",
    (name) => {
      expect(toYbb(read(sample(name)))).toEqual(sample("yaneuraou.ybb"));
    },
  );

  it("reads a published book without a warning", () => {
    const warnings = [];
    expect(read(sample("ranging-rook.db"), warnings).size).toBe(3613);
    expect(warnings).toEqual([]);
  });

  it("reads Apery's and ShogiGUI's, whatever the file is called", () => {
    const first = (name) =>
      read(sample(name))
        .find(parseSfen(START_SFEN))
        .map((move) => formatMoveLine(move));
    expect(first("apery.bin")).toEqual(["2g2f none 30 0 100"]);
    expect(first("shogigui01.sbk")).toEqual(["2g2f none 0 0 1", "7g7f none 0 0 1"]);
  });
});
