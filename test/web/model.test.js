import { readFileSync } from "node:fs";
import { Color, PieceType, Position, Square } from "tsshogi";
import { afterEach, describe, expect, test } from "vitest";
import { NETWORK_WORDINGS } from "../../src/base/network-faults.ts";
import { START_WORDINGS } from "../../src/base/start-errors.ts";
import { RECORD_WORDINGS } from "../../src/records/faults.ts";
import { legalLine } from "../../src/records/game.ts";
import { readRecords } from "../../src/records/read-record.ts";
import { analyzeGame } from "../../src/review/analyze-game.ts";
import { POSITION_WORDINGS } from "../../src/shogi/faults.ts";
import { nearestStep, strengthOfLevel } from "../../src/shogi/strategies.ts";
import { BACKUP_WORDINGS } from "../../web/model/backup-format.ts";
import { findFault, withBoxGivenToDefender, withPieceMoved } from "../../web/model/editing.ts";
import { shownScore } from "../../web/model/evaluation.ts";
import { FORMATS } from "../../web/model/export.ts";
import { readFirstRelease } from "../../web/model/first-release.ts";
import { readLine } from "../../web/model/moves.ts";
import { followsFoul } from "../../web/model/nodes.ts";
import { presetPosition, PRESETS } from "../../web/model/presets.ts";
import { openGame, readSource } from "../../web/model/reading.ts";
import { addMoves, deleteFromCursor, makeMainLine, replaceRecord, setComment } from "../../web/model/record-actions.ts";
import { defaultSettings, restoreSettings } from "../../web/model/settings.ts";
import { LINK_WORDINGS, makeLink, readLink } from "../../web/model/share-link.ts";
import { restoreSnapshot, revisionOf, takeSnapshot } from "../../web/model/snapshot.ts";
import { Store } from "../../web/model/store.ts";
import { evaluationOf, storedScore } from "../../web/model/stored-analysis.ts";
import { JAPANESE_REASONS } from "../../web/text/japanese-reasons.ts";
import { setLanguage } from "../../web/text/language.ts";
import { messageText } from "../../web/text/messages.ts";
import { MOVES, SCRIPT, scriptedSearch } from "../records/samples.js";

const fixture = (name) => readFileSync(new URL(`../fixtures/web/${name}`, import.meta.url), "utf8");
const PAGE = "http://127.0.0.1/board/";

function storeWith(text) {
  const store = new Store(defaultSettings("en", 2));
  if (text) replaceRecord(store, readRecords(text)[0].record);
  return store;
}

function outline(record) {
  const nodes = [];
  record.forEach(({ ply, move, comment }) => nodes.push(`${ply} ${move.usi ?? move.type} ${comment}`.trim()));
  return nodes;
}

describe("saved state", () => {
  test("the first release's opens", () => {
    const saved = fixture("saved-state-v1.json");
    const { studies, draft, settings } = readFirstRelease(saved);
    const [{ record, game }] = studies;
    expect(outline(record)).toEqual(["0 start", "1 7g7f 角道", "2 resign", "1 2g2f", "2 8c8d"]);
    expect(record.current.bookmark).toBe("here");
    expect(record.metadata.getCustomMetadata("会場")).toBe("公民館");
    expect(storedScore(record.first).value).toBe(40);
    expect(game.tip).toBe(record.current.next);
    expect(draft).toBe("4k4/9/9/9/9/9/9/9/9 b G 1");
    expect(restoreSettings(defaultSettings("en", 2), settings)).toMatchObject({
      language: "ja",
      notation: "western",
      flipped: true,
      step: 22,
      hash: 64,
    });
    const { level, ...kept } = JSON.parse(saved).study.game;
    const stepped = { ...kept, step: nearestStep(strengthOfLevel(level)), strategy: "None" };
    expect(takeSnapshot(studies[0])).toEqual({ ...JSON.parse(saved).study, game: stepped });
    expect(() => readFirstRelease(saved.replace("8c8d", "5e5d"))).toThrow("damaged");
  });

  test("a record that ends in a foul is kept", () => {
    const { study } = storeWith("手合割：平手\n1 ７六歩(77)\n2 ３五歩(33)\n3 反則勝ち\n");
    const { record } = restoreSnapshot(takeSnapshot(study));
    expect(outline(record)).toEqual(["0 start", "1 7g7f", "2 3c3e", "3 foulWin"]);
    expect(record.moves.map(followsFoul)).toEqual([false, false, true, true]);
  });

  test("a revision follows the contents, and not the cursor", () => {
    const store = storeWith(fixture("club-game.kifu"));
    const revision = () => revisionOf(takeSnapshot(store.study));
    const before = revision();
    store.record.goto(3);
    store.record.switchBranchByIndex(1);
    expect(revision()).toBe(before);
    setComment(store, "new");
    expect(revision()).not.toBe(before);
  });
});

describe("records", () => {
  test.each(["kif", "ki2", "jkf"])("%s keeps names, comments and variations", (name) => {
    const { record } = storeWith(fixture("club-game.kifu"));
    record.goto(3);
    record.switchBranchByIndex(1);
    const [read] = readRecords(FORMATS[name].write({ record, remarks: [], page: PAGE }));
    expect(outline(read.record)).toEqual(outline(record));
    expect(read.record.metadata.getStandardMetadata("whiteName")).toBe('山田 & "花子"');
  });

  test.each(["kif", "ki2", "jkf", "csa"])("%s gives the same review when it is opened again", async (name) => {
    const { record } = storeWith(`startpos moves ${MOVES.join(" ")}`);
    const { positions, moves } = await analyzeGame(legalLine(record), scriptedSearch(SCRIPT));
    record.moves.forEach((node, ply) => (node.customData = { position: positions[ply], review: moves[ply - 1] }));
    record.moves[1].comment = "a remark\n#評価値=9999\n#エンジン=another";
    const store = storeWith();
    openGame(store, readRecords(FORMATS[name].write({ record, remarks: [], page: PAGE }))[0]);
    expect(store.record.moves.map(evaluationOf)).toEqual(record.moves.map(evaluationOf));
    expect(store.record.moves.map(({ comment }) => comment.trim())).toEqual(record.moves.map(({ comment }) => comment));
    expect(storedScore(store.record.moves[1]).value).toBe(40);
  });

  test("a variation's scores are exported too", () => {
    const store = storeWith("startpos moves 7g7f");
    addMoves(store, readLine(store.record.position, ["2g2f"]));
    const score = { type: "cp", value: -600, winProbability: 0.2689 };
    store.record.current.customData = { position: { score, lines: [], nodes: 0 } };
    openGame(store, readRecords(FORMATS.kif.write({ ...store.study, page: PAGE }))[0]);
    expect(evaluationOf(store.record.first.next.branch).position.score).toEqual(score);
  });

  test("a variation becomes the main line", () => {
    const store = storeWith("startpos moves 7g7f 3c3d");
    addMoves(store, readLine(store.record.position, ["2g2f", "8c8d"]));
    store.record.goBack();
    addMoves(store, readLine(store.record.position, ["3c3d"]));
    makeMainLine(store);
    expect(outline(store.record)).toEqual(["0 start", "1 2g2f", "2 3c3d", "2 8c8d", "1 7g7f", "2 3c3d"]);
    expect(store.record.usi).toBe("position startpos moves 2g2f 3c3d");
  });

  test("undo takes back one edit at a time, says which, and never leaves the record", () => {
    const store = storeWith("startpos moves 1g1f");
    replaceRecord(store, readRecords("startpos moves 7g7f 3c3d")[0].record);
    store.record.goto(2);
    deleteFromCursor(store);
    addMoves(store, readLine(store.record.position, ["8c8d"]));
    for (const typed of ["a", "ab"]) setComment(store, typed);
    store.record.first.next.customData = { position: { score: { value: 7 } } };
    for (const [said, last] of [
      ["Undid the comment.", "2 8c8d"],
      ["Undid the added moves.", "1 7g7f"],
      ["Undid the deletion.", "2 3c3d"],
      ["There is nothing to undo. Earlier records are in My games.", "2 3c3d"],
    ]) {
      store.undo();
      expect([messageText(store.announcement.value.message), outline(store.record).at(-1)]).toEqual([said, last]);
    }
    expect(storedScore(store.record.first.next).value).toBe(7);
    for (let step = 0; step < 3; step++) store.redo();
    expect(outline(store.record).at(-1)).toBe("2 8c8d ab");
    store.goBack();
    expect(outline(store.record)).toEqual(["0 start", "1 1g1f"]);
  });

  test.each([
    ["4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b", 1],
    [`startpos moves ${"5i5h 5a5b 5h5i 5b5a ".repeat(3)}`, 0.5],
    [`8k/9/9/9/7R1/9/9/9/K8 b - 1 moves ${"2e1e 1a2a 1e2e 2a1a ".repeat(3)}`, 0],
  ])("at the end of %s the bar shows the result", (game, winProbability) => {
    const store = storeWith(game);
    store.record.goto(Infinity);
    expect(shownScore(store).winProbability).toBe(winProbability);
  });
});

describe("links", () => {
  const sfen = "4k4/9/4+P4/9/9/9/9/9/9 b G2r 1";

  test("they keep their form", () => {
    expect(makeLink(`${PAGE}#old`, { sfen, moves: ["G*5b"] }, 0)).toBe(
      `${PAGE}#sfen=4k4/9/4%2BP4/9/9/9/9/9/9_b_G2r_1&moves=G%2A5b&ply=0`,
    );
    expect(readLink(`${PAGE}#moves=7g7f_3c3d_8h2b%2B&ply=2`).record.usi).toBe("position startpos moves 7g7f 3c3d");
  });

  test.each([sfen, sfen.replaceAll(" ", "_"), encodeURIComponent(sfen)])("%s is read", (spelling) => {
    expect(readLink(`${PAGE}#sfen=${spelling}`).record.position.sfen).toBe(sfen);
  });

  test("a bad link names its fault, and another fragment is left alone", () => {
    expect(() => readLink(`${PAGE}#sfen=9/9_b_-`)).toThrow("2 ranks");
    expect(() => readLink(`${PAGE}#moves=7g7f&ply=x`)).toThrow("ply");
    expect(readLink(`${PAGE}#top`)).toBeUndefined();
  });
});

describe("the editor", () => {
  test.each(Object.keys(PRESETS))("%s is a sound position", (name) => {
    expect(findFault(presetPosition(name))).toBeUndefined();
  });

  test.each([
    ["P8/9/9/9/9/9/9/9/9 b - 1", "deadPiece", "9a"],
    ["9/9/9/9/9/9/9/n8/9 b - 1", "deadPiece", "9h"],
    ["9/P8/P8/9/9/9/9/9/9 b - 1", "twoPawns", "9c"],
    ["K8/9/9/9/9/9/9/9/8K b - 1", "twoKings", "9a"],
    ["k8/9/R8/9/9/9/9/9/9 b - 1", "kingCanBeTaken", "9a"],
  ])("%s has the fault %s", (sfen, fault, square) => {
    expect(findFault(Position.newBySFEN(sfen))).toEqual({ fault, square: Square.newByUSI(square) });
  });

  test("a king never goes to a hand, and the defender gets the spares", () => {
    const position = Position.newBySFEN("4k4/9/4+P4/9/9/9/9/9/9 b G 1");
    expect(withPieceMoved(position, new Square(5, 1), { owner: Color.BLACK })).toBeUndefined();
    expect(withPieceMoved(position, new Square(5, 3), { owner: Color.WHITE }).whiteHand.count(PieceType.PAWN)).toBe(1);
    expect(withBoxGivenToDefender(position).sfen).toBe("4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
  });
});

describe("reasons", () => {
  afterEach(() => setLanguage("en"));

  test.each([
    ["", "内容が空です"],
    ["手合割：平手\n1 ７六歩(77)\n2 ５五王子(33)", '3行目: "5五王子(33)" は指し手として読めません'],
    ["sfen 9/P8/P8/9/9/9/9/9/9 b - 1", "1行目: 先手の9筋が二歩です"],
    ["PI\n+\n+7775FU\n-3334FU", '3行目: 1手目の "+7775FU" は反則です（その駒はそのように動けません）'],
    [`${PAGE}#moves=7g7f&ply=x`, "リンクの ply は整数にしてください"],
  ])("%j is refused in Japanese", async (source, reason) => {
    const { problems } = await readSource(source);
    setLanguage("ja");
    expect(problems.map(messageText)).toEqual([`読み込めません: ${reason}`]);
  });

  test("no two kinds of reason share a code", () => {
    const codes = [
      POSITION_WORDINGS,
      RECORD_WORDINGS,
      LINK_WORDINGS,
      BACKUP_WORDINGS,
      NETWORK_WORDINGS,
      START_WORDINGS,
    ].flatMap(Object.keys);
    expect(Object.keys(JAPANESE_REASONS).sort()).toEqual(codes.sort());
  });
});
