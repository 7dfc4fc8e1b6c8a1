import { readFileSync } from "node:fs";
import { exportKIF, importCSA, importKIF, parsePV } from "tsshogi";
import { expect, test } from "vitest";
import { decodeText } from "../../src/base/encoding.ts";
import { legalLine, mainNodes } from "../../src/records/game.ts";
import { readRecords } from "../../src/records/read-record.ts";
import { formatCsa } from "../../src/records/write/csa.ts";
import { encodeRecord } from "../../src/records/write/encode.ts";
import { formatKif } from "../../src/records/write/kif.ts";
import { analyzeGame } from "../../src/review/analyze-game.ts";
import { annotate } from "../../src/review/annotate.ts";
import { formatJson } from "../../src/review/report/json.ts";
import { formatPage } from "../../src/review/report/page.ts";
import { formatTable } from "../../src/review/report/table.ts";
import { WORDS } from "../../src/review/words/words.ts";
import { CSA, DIAGRAM, JKF, KIF, MOVES, SCRIPT, scriptedSearch } from "../records/samples.js";

async function review(text) {
  const [game] = readRecords(text);
  const analysis = await analyzeGame(game.line, scriptedSearch(SCRIPT));
  const annotated = { ...game, record: annotate(game.record, analysis) };
  return { title: "game.kif", game, analysis, notation: "japanese", words: WORDS.en, annotated };
}

test("an annotated KIF is the original with ShogiHome's comment lines", async () => {
  const { game, annotated } = await review(KIF);
  const text = formatKif(annotated);
  const original = exportKIF(importKIF(KIF));
  expect(exportKIF(importKIF(text.replace(/^\*#.*\n/gm, "")))).toBe(original);
  expect(exportKIF(game.record)).toBe(original);
  expect(text).toContain("# a remark\n");

  const record = importKIF(text);
  const comments = mainNodes(record).map((node) => node.comment);
  expect(comments[2]).toBe(
    "角道を開ける\n#評価値=50\n#読み筋=▲２六歩△８四歩\n#深さ=7\n#ノード数=100\n#エンジン=Tsubame\n",
  );
  expect(comments[3]).toMatch(/^#評価値=-600\n#読み筋=△２二銀\n.*#判定=悪手 \(勝率 -25.2%\)\n#最善=50 ▲２六歩/s);
  expect(comments[5]).toMatch(/^#詰み=後手勝ち:5手\n/);
  record.goto(2);
  expect(parsePV(record.position, /読み筋=(.*)/.exec(comments[2])[1]).map(({ usi }) => usi)).toEqual(["2g2f", "8c8d"]);
  record.goto(3);
  expect(parsePV(record.position, /読み筋=(.*)/.exec(comments[3])[1]).map(({ usi }) => usi)).toEqual(["3a2b"]);
});

test("a second analysis replaces the first, and keeps another engine's", async () => {
  const once = formatKif((await review(KIF.replace("*始めに", "*#評価値=7\n*#エンジン=other"))).annotated);
  expect(once).toContain("*#評価値=7\n");
  expect(formatKif((await review(once)).annotated)).toBe(once);
});

test("an annotated CSA keeps every header, time and comment", async () => {
  const text = formatCsa((await review(CSA)).annotated);
  const kept = CSA.split("\n").filter((line) => /^[N$'T%]/.test(line));
  expect(text.split("\n")).toEqual(expect.arrayContaining([...kept, "'*#評価値=-600"]));
  expect(legalLine(importCSA(text)).moves).toEqual(MOVES);
});

test("CSA keeps as comments what it has no place for", async () => {
  const text = formatCsa((await review(KIF)).annotated);
  expect(text).toContain("'部屋：二階\n");
  expect(text).toContain("'変化：2手\n'-8384FU\n'T0\n''*居飛車\n'+7968GI\n");
});

test.each(["kif", "kifu", "csa"])("a diagram, a handicap and an illegal move survive as %s", (format) => {
  for (const text of [DIAGRAM, "手合割：五枚落ち\n△５二玉", "startpos moves 7g7f 3c3d 8h1a"]) {
    const [game] = readRecords(text);
    const [again] = readRecords(encodeRecord(game, format).bytes);
    expect([again.line, again.record.length]).toEqual([game.line, game.record.length]);
  }
});

test(".kif is Shift_JIS and names what that cannot hold, and .kifu is UTF-8", () => {
  const [game] = readRecords(KIF.replace("燕", "髙〜🐦?"));
  const { bytes, lost } = encodeRecord(game, "kif");
  expect(new TextDecoder("shift_jis").decode(bytes)).toContain("先手：髙～??\r\n");
  expect(lost).toEqual(["🐦"]);
  expect(new TextDecoder().decode(encodeRecord(game, "kifu").bytes)).toContain("先手：髙〜🐦?\n");
});

test("text from a record stays text", async () => {
  const text = "<script>x</script>\x1b[2J\x9b\n   1 ９六歩(97)\r+9796FU\n%TORYO";
  const jkf = JSON.parse(JKF);
  jkf.header = { 先手: text, [text]: "x", "*key": text, 後手の持駒: "飛", 備考: text };
  jkf.moves[1].comments = [text];
  const report = await review(JSON.stringify(jkf));
  for (const format of ["kif", "kifu", "csa"]) {
    const written = decodeText(encodeRecord(report.annotated, format).bytes);
    expect(readRecords(written).map(({ line }) => line)).toEqual([report.game.line]);
    expect(legalLine((format === "csa" ? importCSA : importKIF)(written))).toEqual(report.game.line);
  }
  expect(formatPage(report)).not.toContain("<script");
  expect(formatPage(report)).toContain("&#60;script&#62;x");
  expect(formatTable(report).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  expect(JSON.parse(formatJson("-", 1, report.game, report.analysis)).players.black).toBe(text);
});

test("the table has each move, the turning points and the players", async () => {
  const table = formatTable({ ...(await review(KIF)), notation: "western" });
  expect(table).toMatch(/^ +3 +Bx22\+ +-600 +27% +25\.2% +\?\? blunder +\+50 P-26 P-84$/m);
  expect(table).toContain("3. Bx22+ by Black: ?? blunder, -600 instead of +50. Better was P-26.");
  expect(table).toMatch(/^燕 \(Black\) +3 +67% +8\.4% +0 +0 +1 +0 +0 +76%$/m);
});

test("the page has the graph and a diagram of the blunder, and fetches nothing", async () => {
  const page = formatPage(await review(KIF));
  expect(/<polyline points="([^"]*)"/.exec(page)[1].split(" ")).toHaveLength(7);
  expect(page).toMatch(/id="point-3".*?aria-label="lnsgkgsnl\/1r5b1\/pppppp1pp\/6p2\/9\/2P6\//s);
  expect(page).not.toMatch(/src=|url\(|href="[^#]/);
});

test("the JSON keeps every field of version 1", async () => {
  const { game, analysis } = await review(KIF);
  const first = JSON.parse(readFileSync(new URL("../fixtures/kifu/analysis-v1.json", import.meta.url), "utf8"));
  expect(JSON.parse(formatJson("game.kif", 1, game, analysis))).toMatchObject(first);
});
