// Records as particular programs save them.
import { describe, expect, test } from "vitest";
import { headersOf, mainNodes } from "../../src/records/game.ts";
import { readRecords } from "../../src/records/read-record.ts";
import { winnerOf } from "../../src/records/winner.ts";
import { encodeRecord } from "../../src/records/write/encode.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";

const read = (text) => readRecords(text)[0];
const codes = (game) => game.warnings.map(({ code }) => code);
const kif = (...moves) => moves.map((move, index) => `${index + 1} ${move}\n`).join("");
const THREE = ["７六歩(77)", "３四歩(33)", "２六歩(27)"];
const MARKED = "先手：甲\n後手：乙\n▲７六歩 △３四歩 ▲２六歩";
const CSA = "PI\n+\n+7776FU\n-3334FU\n+2726FU\n";
const EXCHANGE = ["７六歩(77)", "３四歩(33)", "２二角成(88)", "同\u3000銀(31)"];

describe("the winner", () => {
  test.each([
    [`${kif(...THREE, "投了")}まで3手で後手の勝ち`, "white", ["otherWinner"]],
    [`${kif(...THREE, "投了")}まで3手で先手の勝ち`, "black", []],
    [`${kif(...THREE, "接続切れ")}まで3手で上手の勝ち`, "white", []],
    [`${kif(...THREE, "投了")}\n変化：1手\n1 ５六歩(57)\nまで3手で後手の勝ち`, "white", ["otherWinner"]],
    [`勝者：△\n${kif(...THREE, "投了")}`, "white", ["otherWinner"]],
    [kif(...THREE, "不戦勝"), "white", []],
    [kif(...THREE, "千日手"), undefined, []],
    [kif(...THREE), undefined, []],
    [kif(...THREE, "５五飛打", "反則勝ち"), "black", ["gameEnds"]],
    [`${CSA}-8288HI\n%ILLEGAL_MOVE`, "black", ["gameEnds"]],
    [`${MARKED}\nまで3手で後手の勝ち`, "white", []],
    [`${MARKED}\nまで３手で乙の勝ち`, "white", []],
    [`${MARKED} まで3手で時間切れにより後手の勝ち`, "white", []],
    [`${MARKED}\nまで3手で先手の反則負け`, "white", []],
    [`${MARKED}\nまで3手で先手の反則勝ち`, "black", []],
    [`${MARKED} △投了`, "black", []],
    [`${MARKED} ▲投了`, "white", []],
    [`${MARKED} △切れ負け`, "black", []],
    [`${MARKED} △入玉勝ち`, "white", []],
    [`${MARKED} ☖中断`, undefined, []],
    [kif(...THREE, "△投了"), "black", []],
    [`${CSA}%TORYO\n'summary:toryo:a lose:b win`, "white", ["otherWinner"]],
    [`${CSA}'summary:abnormal:a win:b lose`, "black", []],
  ])("of %j is %s, in every format", (text, winner, warnings) => {
    const game = read(text);
    expect([winnerOf(game.record), codes(game)]).toEqual([winner, warnings]);
    for (const format of ["kif", "ki2", "csa", "jkf", "usi"])
      expect(winnerOf(read(encodeRecord(game, format).bytes).record), format).toBe(winner);
  });

  test("closes a KIF record, and is said once", () => {
    const { text } = encodeRecord(read(`${MARKED} ▲投了`), "kifu");
    expect(text.match(/.*まで.*/g)).toEqual(["まで3手で後手の勝ち"]);
  });
});

test.each(["４五角打(00)", "４五角(00)", "４五角打(88)"])("%s is a drop", (drop) => {
  expect(read(kif(...EXCHANGE, drop))).toMatchObject({ line: { moves: { 4: "B*4e" } }, warnings: [] });
});

test.each([
  ["without an origin", {}, true, "S*6h"],
  ["with an origin of 0", { from: { x: 0, y: 0 } }, true, "S*6h"],
  ["with an origin", { from: { x: 7, y: 9 } }, true, "7i6h"],
  ["where no move has an origin", {}, false, "7i6h"],
])("a JKF move %s", (_, more, keepsOrigins, expected) => {
  const jkf = JSON.parse(encodeRecord(read("startpos moves 7g7f 3c3d 8h2b+ 8c8d 2b3a 8d8e"), "jkf").text);
  if (!keepsOrigins) for (const { move } of jkf.moves) delete move?.from;
  jkf.moves.push({ move: { color: 0, to: { x: 6, y: 8 }, piece: "GI", ...more } });
  expect(read(JSON.stringify(jkf)).line.moves.at(-1)).toBe(expected);
});

test.each([
  [`先手: 甲 / 後手: 乙\n${kif(...THREE)}`, { 先手: "甲", 後手: "乙" }],
  [`先手：甲 一郎\u3000後手：乙／棋戦：練習\n${kif(...THREE)}`, { 先手: "甲 一郎", 後手: "乙", 棋戦: "練習" }],
  [`表題：第1局 先手：甲\n先手：甲\n${kif(...THREE)}`, { 表題: "第1局 先手：甲", 先手: "甲" }],
  [`N+甲,N-乙\n${CSA}`, { 先手: "甲", 後手: "乙" }],
  [`To_Move:+\nN+a\nN-b\nI+1500\nI-1450\n${CSA}`, { 先手: "a", 後手: "b" }],
  [`BEGIN Game_Summary\nName+:a\nName-:b\nYour_Turn:+\n${CSA}END Game_Summary`, { 先手: "a", 後手: "b" }],
])("the headers of %j", (text, headers) => {
  const game = read(text);
  expect([Object.fromEntries(headersOf(game)), game.line.moves.length, game.warnings]).toEqual([headers, 3, []]);
});

test("To_Move says who starts a position without moves", () => {
  expect(read("To_Move:-\nPI82HI").line.sfen).toContain(" w ");
});

const start = (far, hand = "-") => `${far}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w ${hand} 1`;
test.each([
  ["七枚落ち", "△２二銀", start("3gkgs2/9/ppppppppp"), []],
  ["七枚落ち", "△８二銀", start("2sgkg3/9/ppppppppp"), []],
  ["九枚落ち", "", start("4kg3/9/ppppppppp"), []],
  ["両香落ち", "", start("1nsgkgsn1/1r5b1/ppppppppp"), []],
  ["トンボ＋桂香", "", start("ln2k2nl/1r5b1/ppppppppp"), []],
  ["裸玉", "", start("4k4/9/9"), []],
  ["太閤将棋", "", start("lnsgkgsnl/1r5b1/p1ppppppp"), []],
  ["飛車得", "", start("lnsgkgsnl/7b1/ppppppppp", "R"), []],
  ["三枚得", "", start("1nsgkgsnl/9/ppppppppp", "RBL"), []],
  ["九枚得", "", start("4kg3/9/ppppppppp", "RBG2S2N2L"), []],
  ["両端歩得", "", start("lnsgkgsnl/1r5b1/1ppppppp1", "2P"), []],
  ["定先", "", START_SFEN, []],
  ["青空将棋", "", "lnsgkgsnl/1r5b1/9/9/9/9/9/1B5R1/LNSGKGSNL b - 1", []],
  ["三枚落ち", "△１二香", start("1nsgkgsnl/9/ppppppppp"), []],
  ["三枚落ち", "△９二香 ▲７六歩", start("lnsgkgsn1/9/ppppppppp"), []],
  ["三枚落ち", "△５二玉", start("lnsgkgsn1/9/ppppppppp"), ["twoStarts"]],
])("the handicap %s with %j", (name, moves, sfen, warnings) => {
  const game = read(`手合割：${name}\n${moves}`);
  expect([game.line.sfen, codes(game)]).toEqual([sfen, warnings]);
});

test.each([
  ["is too short", "変化：1手\n1 ５六歩(57)\n変化：3手\n3 ６六歩(67)", "7g7f 3c3d 6g6f"],
  ["ends just before it", "変化：1手\n1 ５六歩(57)\n2 ５四歩(53)\n変化：3手\n3 ６六歩(67)", "7g7f 3c3d 6g6f"],
  [
    "lacks the piece",
    `変化：1手\n${kif("６六歩(67)", "５四歩(53)", "１六歩(17)")}変化：3手\n3 ６六歩(67)`,
    "7g7f 3c3d 6g6f",
  ],
  [
    "can hold it",
    `変化：1手\n${kif("５六歩(57)", "５四歩(53)", "１六歩(17)")}変化：3手\n3 ６六歩(67)`,
    "5g5f 5c5d 6g6f",
  ],
])("a variation after a line that %s", (_, variations, expected) => {
  const game = read(kif(...THREE, "８四歩(83)") + variations);
  const lines = [];
  const pathTo = (node) => (node.prev ? [...pathTo(node.prev), node.move.usi] : []);
  game.record.forEach((node) => node.ply === 3 && node.move.usi === "6g6f" && lines.push(pathTo(node).join(" ")));
  expect([lines, game.warnings]).toEqual([[expected], []]);
});

const timed = (now) => ({ move: { from: { x: 7, y: 7 }, to: { x: 7, y: 6 }, piece: "FU" }, time: { now } });
test.each([
  "PI\n+\n+7776FU\nT-1",
  "PI\n+\n+7776FU,TNaN",
  "PI\n+\n+7776FU,T18446744073709551615",
  kif("７六歩(77) (-1:-1/00:00:-1)"),
  kif("７六歩(77) ( 0:-3/)"),
  kif("７六歩(77) (NaN:NaN/NaN:NaN:NaN)"),
  JSON.stringify({ header: {}, moves: [{}, timed({ m: 1, s: -1 })] }),
  JSON.stringify({ header: {}, moves: [{}, timed({ m: "x", s: 1 })] }),
])("the time in %j is only a warning", (text) => {
  const game = read(text);
  expect([game.line.moves, codes(game), mainNodes(game.record)[1].elapsedMs]).toEqual([["7g7f"], ["badTime"], 0]);
});
