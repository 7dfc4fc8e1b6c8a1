import { readFileSync } from "node:fs";
import { Color, PieceType, Position, Square } from "tsshogi";
import { afterEach, describe, expect, test } from "vitest";
import { START_WORDINGS } from "../../src/base/start-errors.ts";
import { RECORD_WORDINGS } from "../../src/records/faults.ts";
import { readRecords } from "../../src/records/read-record.ts";
import { POSITION_WORDINGS } from "../../src/shogi/faults.ts";
import { findFault, withBoxGivenToDefender, withPieceMoved } from "../../web/model/editing.ts";
import { storedScore } from "../../web/model/evaluation.ts";
import { FORMATS } from "../../web/model/export.ts";
import { canDeclare, playInGame, startGame, takeBack } from "../../web/model/game.ts";
import { readLine } from "../../web/model/moves.ts";
import { followsFoul } from "../../web/model/nodes.ts";
import { GAME_STARTS, presetPosition, PRESETS } from "../../web/model/presets.ts";
import { readSource } from "../../web/model/reading.ts";
import { addMoves, deleteFromCursor, makeMainLine, replaceRecord } from "../../web/model/record-actions.ts";
import { formatState, restoreState } from "../../web/model/saved-state.ts";
import { defaultSettings } from "../../web/model/settings.ts";
import { LINK_WORDINGS, makeLink, readLink } from "../../web/model/share-link.ts";
import { Store } from "../../web/model/store.ts";
import { JAPANESE_REASONS } from "../../web/text/japanese-reasons.ts";
import { setLanguage } from "../../web/text/language.ts";
import { messageText } from "../../web/text/messages.ts";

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

const gameOf = (store) => store.study.game;
const NAMES = { human: "You", engine: "Tsubame" };

function play(store, line) {
  for (const move of readLine(store.record.position, line.split(" "))) playInGame(store, gameOf(store), move);
}

describe("saved state", () => {
  test("version 1 opens", () => {
    const store = storeWith();
    restoreState(store, fixture("saved-state-v1.json"));
    expect(outline(store.record)).toEqual(["0 start", "1 7g7f 角道", "2 resign", "1 2g2f", "2 8c8d"]);
    expect(store.record.current.bookmark).toBe("here");
    expect(store.record.metadata.getCustomMetadata("会場")).toBe("公民館");
    expect(storedScore(store.record.first).value).toBe(40);
    expect(gameOf(store).tip).toBe(store.record.current.next);
    expect(store.during("editing").draft.sfen).toBe("4k4/9/9/9/9/9/9/9/9 b G 1");
    expect(store.settings.value).toMatchObject({
      language: "ja",
      notation: "western",
      flipped: true,
      level: 7,
      hash: 64,
    });
    expect(JSON.parse(formatState(store)).study).toEqual(JSON.parse(fixture("saved-state-v1.json")).study);
  });

  test("a newer or damaged state is refused, and changes nothing", () => {
    const store = storeWith("startpos moves 5g5f");
    const before = formatState(store);
    const saved = fixture("saved-state-v1.json");
    expect(() => restoreState(store, saved.replace('"version": 1', '"version": 2'))).toThrow(
      expect.objectContaining({ code: "unknownVersion" }),
    );
    expect(() => restoreState(store, saved.replace("8c8d", "5e5d"))).toThrow("damaged");
    expect(formatState(store)).toBe(before);
  });

  test("a record that ends in a foul is kept", () => {
    const store = storeWith();
    restoreState(store, formatState(storeWith("手合割：平手\n1 ７六歩(77)\n2 ３五歩(33)\n3 反則勝ち\n")));
    expect(outline(store.record)).toEqual(["0 start", "1 7g7f", "2 3c3e", "3 foulWin"]);
    expect(store.record.moves.map(followsFoul)).toEqual([false, false, true, true]);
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

  test.each(["kif", "ki2", "jkf", "csa"])("%s carries the analysis, which the graph reads again", (name) => {
    const { record } = storeWith("startpos moves 7g7f");
    const scores = [
      { type: "cp", value: -600, winProbability: 0.2689 },
      { type: "mate", winner: "white", plies: 3, winProbability: 0 },
    ];
    record.moves.forEach((node, ply) => (node.customData = { position: { score: scores[ply], lines: [], nodes: 1 } }));
    const [read] = readRecords(FORMATS[name].write({ record, remarks: [], page: PAGE }));
    expect(read.record.moves.map(storedScore)).toEqual(scores);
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

  test("neither a deletion nor its undoing loses work", () => {
    const store = storeWith("startpos moves 7g7f 3c3d");
    store.record.goto(2);
    deleteFromCursor(store);
    addMoves(store, readLine(store.record.position, ["8c8d"]));
    store.undo();
    expect(store.record.usi).toBe("position startpos moves 7g7f 3c3d");
    store.redo();
    expect(store.record.usi).toBe("position startpos moves 7g7f 8c8d");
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
    const codes = [POSITION_WORDINGS, RECORD_WORDINGS, LINK_WORDINGS, START_WORDINGS].flatMap(Object.keys);
    expect(Object.keys(JAPANESE_REASONS).sort()).toEqual(codes.sort());
  });
});

describe("a game", () => {
  const thrice = (cycle) => [cycle, cycle, cycle].join(" ");

  test.each([
    ["4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "G*5b", "mate", "you won"],
    [GAME_STARTS.even, thrice("5i5h 5a5b 5h5i 5b5a"), "repetitionDraw", "a draw"],
    ["8k/9/9/9/7R1/9/9/9/K8 b - 1", thrice("2e1e 1a2a 1e2e 2a1a"), "foulLose", "Tsubame won"],
    ["8k/9/9/9/8R/9/9/9/K8 w - 1", thrice("1a2a 1e2e 2a1a 2e1e"), "foulWin", "Tsubame won"],
  ])("from %s, %s ends in %s", (sfen, line, ending, result) => {
    const store = storeWith();
    startGame(store, Color.BLACK, NAMES, sfen);
    play(store, line);
    expect([gameOf(store), store.record.current.move.type]).toEqual([undefined, ending]);
    expect(messageText(store.announcement.value.message)).toContain(result);
  });

  test("taking back returns to the player's turn, but not past the start", () => {
    const store = storeWith();
    startGame(store, Color.BLACK, NAMES, GAME_STARTS.bishop);
    play(store, "6a5b 7g7f 3c3d 2g2f");
    for (const last of ["3 3c3d", "1 6a5b", "1 6a5b"]) {
      takeBack(store, gameOf(store));
      expect(outline(store.record).at(-1)).toBe(last);
      expect(gameOf(store).tip).toBe(store.record.current);
    }
  });

  test.each([
    ["2R2B", true],
    ["2RB", false],
  ])("with %s in hand, a declaration is allowed: %s", (hand, isAllowed) => {
    const store = storeWith();
    startGame(store, Color.BLACK, NAMES, `4K4/GGGGSSSS1/PP7/9/9/9/9/9/4k4 b ${hand} 1`);
    expect(canDeclare(gameOf(store))).toBe(isAllowed);
  });
});
