import fc from "fast-check";
import iconv from "iconv-lite";
import { readdirSync, readFileSync } from "node:fs";
import * as tsshogi from "tsshogi";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../src/base/encoding.ts";
import { InputError } from "../../src/base/errors.ts";
import { legalLine } from "../../src/records/game.ts";
import { eachRecord, readRecords } from "../../src/records/read-record.ts";
import { HANDICAPS } from "../../src/shogi/handicaps.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import { lacksSharedData, sharedPath } from "../support/shared.js";
import { CSA, DIAGRAM, DIAGRAM_SFEN, JKF, KI2, KIF, MOVES, USI } from "./samples.js";

const SAMPLES = { kif: KIF, ki2: KI2, csa: CSA, jkf: JKF, usi: USI };
const read = (input) => readRecords(input)[0];

describe.each(Object.entries(SAMPLES))("%s", (format, text) => {
  test("reads alike in every encoding and with every newline, whatever its name", () => {
    const expected = tsshogi.exportKIF(read(text).record);
    for (const encoding of ["utf8", "cp932", "utf16le", "utf16be"])
      for (const addBOM of [false, true])
        for (const newline of ["\n", "\r\n", "\r"]) {
          const [game] = readRecords(iconv.encode(text.replaceAll("\n", newline), encoding, { addBOM }), "wrong.csa");
          expect(game).toMatchObject({ format, line: { sfen: START_SFEN, moves: MOVES }, warnings: [] });
          expect(tsshogi.exportKIF(game.record)).toBe(expected);
        }
  });

  test.each([
    ["trimmed lines", (text) => text.replace(/^ +| +$/gm, "")],
    ["padded lines", (text) => text.replace(/^.+$/gm, "\t$&  ")],
    ["collapsed spaces", (text) => text.replace(/[ \u3000]+/g, " ")],
    ["blank lines", (text) => `\n${text.replaceAll("\n", "\n\n")}\x1a`],
    ["half-width digits and colons", (text) => text.normalize("NFKC")],
  ])("reads with %s", (_, change) => expect(read(change(text)).line.moves).toEqual(MOVES));

  test("reads games that were joined in one file", () => {
    const one = format === "jkf" ? `${JSON.stringify(JSON.parse(text))}\n` : text;
    expect(readRecords(one.repeat(3)).map((game) => game.line.moves)).toEqual([MOVES, MOVES, MOVES]);
  });

  test("gives a game or an InputError however it is damaged", () => {
    const edit = fc.tuple(
      fc.nat(text.length),
      fc.nat(12),
      fc.constantFrom("", "\n", "9", "0", "同", "|", "打", "[", "-"),
    );
    const damage = (text, [at, length, insert]) => text.slice(0, at) + insert + text.slice(at + length);
    const seen = { whole: 0, refused: 0 };
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      for (const game of eachRecord(edits.reduce(damage, text))) {
        if (game instanceof InputError) seen.refused++;
        else {
          expect(legalLine(game.record).moves).toEqual(game.line.moves);
          if (game.line.moves.join() === MOVES.join()) seen.whole++;
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
    // Damage to a name or a comment costs no move. USI has nothing but moves, and little of JSON is free text.
    expect(seen.whole).toBeGreaterThanOrEqual({ usi: 1, jkf: 3 }[format] ?? 10);
    expect(seen.refused).toBeGreaterThanOrEqual(10);
  });
});

test("keeps headers, times, comments, bookmarks and variations as tsshogi does", () => {
  expect(tsshogi.exportKIF(read(KIF).record)).toBe(tsshogi.exportKIF(tsshogi.importKIF(KIF)));
  expect(read(JKF).record.first.next.next.branch.move.usi).toBe("8c8d");
});

test.each([
  ["as written", (text) => text],
  ["王, 竜 and 全", (text) => text.replaceAll("玉", "王").replaceAll("龍", "竜").replace("成銀", "全")],
  ["hands without spaces", (text) => text.replaceAll("\u3000", "")],
  ["hands with digits", (text) => text.replace("十三", "13").replace("歩二", "歩２")],
  ["rows without spaces", (text) => text.replace(/^\|.*/gm, (row) => row.replaceAll(" ", ""))],
])("reads a diagram: %s", (_, change) => {
  expect(read(change(DIAGRAM)).line).toEqual({ sfen: DIAGRAM_SFEN, moves: ["9h9g", "1a1i"] });
});

test("numbers on from a diagram of a game in progress", () => {
  const text = DIAGRAM.replace("手数--", "手数＝40  △５一玉  まで\n手数--")
    .replace(" 1 ９", "41 ９")
    .replace(" 2 １", "42 １");
  expect(read(text).line.moves).toEqual(["9h9g", "1a1i"]);
});

test.each([
  ["香落ち", "lance"],
  ["飛車落ち", "rook"],
  ["角落", "bishop"],
  ["2枚落ち", "2-pieces"],
  ["三枚落ち", "3-pieces"],
  ["左五枚落ち", "5-pieces-left"],
  ["十枚落ち", "10-pieces"],
])("knows the handicap %s", (name, key) => {
  expect(read(`手合割：${name}\n△５二玉 ▲７六歩`).line).toEqual({ sfen: HANDICAPS[key], moves: ["5a5b", "7g7f"] });
});

test("reads a bare SFEN, and keeps its move number", () => {
  const sfen = DIAGRAM_SFEN.replace(/1$/, "57");
  expect(read(sfen).line).toEqual({ sfen, moves: [] });
});

test("gives the win to the opponent of a player who broke a rule", () => {
  const ending = (name) => read(`PI\n+\n%${name}`).record.first.next.move.type;
  expect([ending("+ILLEGAL_ACTION"), ending("-ILLEGAL_ACTION")]).toEqual(["foulLose", "foulWin"]);
});

test.each([
  [KIF.replace("５二金(61)", "５五金(61)"), /^line 17: move 6.*cannot move that way/],
  [KI2.replace("５二金右", "５五金"), /^line 5: move 6.*no such piece can go there/],
  [CSA.replace("-6152KI", "-0055FU"), /^line 25: move 6.*no such piece in hand/],
  [USI.replace("6a5b", "5e5f"), /^line 1: move 6.*that square is empty/],
])("keeps a game up to its illegal last move: %#", (text, warning) => {
  expect(read(text)).toMatchObject({
    line: { moves: MOVES.slice(0, 5) },
    warnings: [{ message: expect.stringMatching(warning) }],
  });
});

test("keeps a move that breaks a rule in the record, and out of the line", () => {
  const game = read(`${DIAGRAM_SFEN} moves P*9e 5a4a P*9d`);
  expect(game).toMatchObject({ illegalMove: "P*9d", line: { moves: ["P*9e", "5a4a"] } });
  expect(game.warnings[0].message).toContain("two pawns on a file");
  expect(game.record.length).toBe(3);
});

test.each([
  ["", "it is empty"],
  ["\nDear diary", "line 2: this is not a game record"],
  [KIF.replace("３四歩(33)", "３四歩(35)"), 'line 11: move 2, "3四歩(35)", is illegal'],
  [KIF.replace("３四歩(33)", "３四銀(33)"), 'line 11: move 2, "3四銀(33)", is illegal'],
  [KIF.replace("３四歩(33)", "３四象(33)"), 'line 11: "3四象(33)" is not a move'],
  [KIF.replace(/ +3 ２二.*\n/, ""), "line 14: move 4 follows move 2"],
  [KIF.replace("変化：2手", "変化：20手"), "line 21: "],
  [KIF.replace("平手", "王落ち"), 'line 5: the handicap "王落ち" is unknown'],
  [KI2.replace(/[▲△]/g, ""), "line 4: "],
  ["先手は居飛車で行こう", "line 1: this is not a game record"],
  [KI2.replace("△３四歩", ""), "line 4: move 2"],
  [DIAGRAM.replace(" と ・", " と"), "line 6: the board row has 8 squares, not 9"],
  [DIAGRAM.replace(" と", " 象"), 'line 6: the board row has the unknown piece "象"'],
  [DIAGRAM.replace(/.*二\n/, ""), "line 5: the board row is labelled 三, but row 二 is due"],
  [DIAGRAM.replace(/.*九\n/, ""), "line 11: the board ends after 8 of its 9 rows"],
  [DIAGRAM.replace("十三", "二十"), 'line 1: the hand has the unknown item "歩二十"'],
  [DIAGRAM.replace("角", "飛"), "line 4: bad start position: there are 3 rooks"],
  [CSA.replace("P3-FU", "P3"), "line 10: the board row has 8 squares, not 9"],
  [CSA.replace(/P5.*\n/, ""), "line 15: the board has no row P5"],
  [CSA.replace("+8822UM", "+8822U"), 'line 22: "+8822U" is not a move'],
  [CSA.replace("+8822UM", "-8822UM"), "line 22: move 3"],
  [JKF.replace('"KA"', '"XX"'), "moves[3]: "],
  ['{\n"header": {},\n"moves": [{},,]\n}', "line 3: bad JSON"],
  [`export\n${JKF}`, "line 1: bad JSON"],
  ["# games\nstartpos moves 7g7f 3c3z", 'line 2: "3c3z" is not a move'],
  [`startpos moves${" 5i5h 5a5b 5h5i 5b5a".repeat(2501)}`, "line 1: a game may have 10000 moves"],
])("names the place and the cause of fault %#", (text, message) => {
  expect(() => readRecords(text, "a.kif")).toThrow(`a.kif: ${message}`);
});

test("reads the games after a bad one", () => {
  const results = [...eachRecord([CSA, CSA.replace("P3-FU", "P3"), CSA].join("/\n"))];
  expect(results.map((game) => game.message ?? game.line.moves)).toEqual([
    MOVES,
    expect.stringMatching(/^line 39/),
    MOVES,
  ]);
});

test.skipIf(lacksSharedData)("reads the records of real programs to the moves that tsshogi finds", () => {
  const { importKIF: kif, importKI2: ki2, importCSA: csa, importJKFString: jkf } = tsshogi;
  const names = readdirSync(sharedPath("kifu"), { recursive: true }).filter((name) => /\.\w+$/.test(name));
  expect(names.length).toBeGreaterThan(100);
  for (const name of names) {
    const bytes = readFileSync(sharedPath(`kifu/${name}`));
    const [game] = eachRecord(bytes);
    if (name.includes("9fu")) expect(game.message).toMatch(/^line \d+: bad start position: White has two pawns/);
    // tsshogi does not know this handicap.
    else if (name.includes("7mai")) expect(game.line.moves).toEqual(["7a8b", "7g7f"]);
    else expect(game.line, name).toEqual(legalLine({ kif, ki2, csa, jkf }[game.format](decodeText(bytes))));
  }
});
