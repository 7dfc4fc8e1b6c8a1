import { describe, expect, test } from "vitest";
import { mainNodes } from "../../src/records/game.ts";
import { readRecords } from "../../src/records/read-record.ts";
import { clockFace } from "../../web/model/clock.ts";
import { fileStudy } from "../../web/model/entries.ts";
import { FORMATS } from "../../web/model/export.ts";
import { askForHint, canDeclare, endGame, playInGame, resumeGame, startGame, takeBack } from "../../web/model/game.ts";
import { suggestedStep } from "../../web/model/ladder.ts";
import { BROWSING } from "../../web/model/mode.ts";
import { readLine } from "../../web/model/moves.ts";
import { gameLineTo } from "../../web/model/nodes.ts";
import { GAME_STARTS } from "../../web/model/presets.ts";
import { replaceRecord, setComment } from "../../web/model/record-actions.ts";
import { defaultSettings, FULL_STEP } from "../../web/model/settings.ts";
import { restoreSnapshot, takeSnapshot } from "../../web/model/snapshot.ts";
import { Store } from "../../web/model/store.ts";

const NAMES = { human: "You", engine: "Tsubame" };
const thrice = (cycle) => [cycle, cycle, cycle].join(" ");
const mainLine = (record) => {
  const names = [];
  for (let node = record.first.next; node; node = node.next) names.push(node.move.usi ?? node.move.type);
  return names.join(" ");
};
const exported = (store, format = "kif") => FORMATS[format].write({ ...store.study, page: "" });

function started(settings = {}, sfen = GAME_STARTS.even) {
  const store = new Store({ ...defaultSettings("en", 2), ...settings });
  startGame(store, NAMES, { sfen, moves: [] });
  return store;
}

/** Each move takes `seconds`. */
function play(store, line, seconds = 0) {
  for (const move of readLine(store.record.position, line.split(" "))) {
    store.stopwatch.elapsed = seconds * 1000;
    playInGame(store, store.study.game, move);
  }
}

describe("a game", () => {
  test.each([
    ["4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "G*5b", "mate", "win"],
    [GAME_STARTS.even, thrice("5i5h 5a5b 5h5i 5b5a"), "repetitionDraw", "draw"],
    ["8k/9/9/9/7R1/9/9/9/K8 b - 1", thrice("2e1e 1a2a 1e2e 2a1a"), "foulLose", "loss"],
    ["8k/9/9/9/8R/9/9/9/K8 w - 1", thrice("1a2a 1e2e 2a1a 2e1e"), "foulWin", "loss"],
  ])("from %s, %s ends in %s", (sfen, line, ending, outcome) => {
    const store = started({}, sfen);
    play(store, line);
    expect([store.isPlaying, store.record.current.move.type]).toEqual([false, ending]);
    expect(store.study.game).toMatchObject({ ending, outcome });
  });

  test.each([
    ["2R2B", true],
    ["2RB", false],
  ])("with %s in hand, a declaration is allowed: %s", (hand, isAllowed) => {
    expect(canDeclare(started({}, `4K4/GGGGSSSS1/PP7/9/9/9/9/9/4k4 b ${hand} 1`).study.game)).toBe(isAllowed);
  });

  test("with a handicap has 下手, 上手 and its date", () => {
    const text = exported(started({}, GAME_STARTS.bishop));
    for (const header of [
      /^下手：You$/m,
      /^上手：Tsubame$/m,
      /^開始日時：\d{4}\/\d\d\/\d\d \d\d:/m,
      /^手合割：角落ち/m,
    ])
      expect(text).toMatch(header);
  });

  test("that White left goes on with the same sides, even from storage", () => {
    const store = started({ side: "white" });
    play(store, "7g7f");
    store.mode.value = BROWSING;
    store.configure({ side: "black" });
    store.open(restoreSnapshot(takeSnapshot(store.study)));
    resumeGame(store, store.study.game);
    endGame(store, store.study.game, "resign");
    expect(store.study.game.outcome).toBe("loss");
    expect(exported(store)).toMatch(/^先手：Tsubame\n後手：You$[^]*2 投了/m);
  });
});

describe("taking back", () => {
  test("returns to the player's turn, but not past the start", () => {
    const store = started({}, GAME_STARTS.bishop);
    play(store, "6a5b 7g7f 3c3d 2g2f");
    for (const line of ["6a5b 7g7f 3c3d", "6a5b", "6a5b"]) {
      takeBack(store, store.study.game);
      expect([mainLine(store.record), store.study.game.tip === store.record.current]).toEqual([line, true]);
    }
  });

  test("leaves the game as it was finally played for the main line", () => {
    const store = started();
    play(store, "7g7f 3c3d");
    setComment(store, "kept");
    takeBack(store, store.study.game);
    play(store, "2g2f 8c8d");
    endGame(store, store.study.game, "resign");
    takeBack(store, store.study.game);
    play(store, "2f2e");
    expect(mainLine(store.record)).toBe("2g2f 8c8d 2f2e");
    expect(exported(store)).toMatch(/変化：1手[^]*\*kept/);
    expect(exported(store)).not.toMatch(/投了|終了日時/);
  });

  test("works after a mate", () => {
    const store = started({}, "4k4/9/9/9/9/9/4p4/9/P3K4 b g 1");
    play(store, "9i9h G*5h");
    expect(store.study.game.outcome).toBe("loss");
    takeBack(store, store.study.game);
    expect([mainLine(store.record), store.isPlaying]).toEqual(["", true]);
  });

  test("in a game from the middle of a record leaves that record alone", () => {
    const store = new Store(defaultSettings("en", 2));
    const [{ record }] = readRecords("startpos moves 7g7f 3c3d 2g2f 8c8d");
    replaceRecord(store, record);
    startGame(store, NAMES, gameLineTo(mainNodes(record)[2]));
    play(store, "2g2f 8c8d");
    for (let times = 0; times < 2; times++) takeBack(store, store.study.game);
    expect([mainLine(store.record), mainLine(record)]).toEqual(["7g7f 3c3d", "7g7f 3c3d 2g2f 8c8d"]);
  });
});

describe("a clock", () => {
  const timed = (clock) => started({ clock, mainMinutes: 1, extraSeconds: 10 });
  const faceOf = ({ study: { game } }) => clockFace(game, game.clock, "black", 0);

  test.each([
    ["byoyomi", 65, { left: 10_000, isByoyomi: true }, 10],
    ["fischer", 25, { left: 45_000, isByoyomi: false }, 45],
    ["suddenDeath", 25, { left: 35_000, isByoyomi: false }, 35],
  ])("of the kind %s counts a move of %i seconds, and its flag falls", (kind, seconds, face, tooLong) => {
    const store = timed(kind);
    play(store, "7g7f 3c3d", seconds);
    expect(faceOf(store)).toEqual(face);
    play(store, "2g2f", tooLong);
    expect([mainLine(store.record), store.study.game.outcome]).toEqual(["7g7f 3c3d timeout", "loss"]);
  });

  test("puts the times into the record, and a take-back gives them back", () => {
    const store = timed("byoyomi");
    play(store, "7g7f 3c3d 2g2f 8c8d", 7);
    expect(exported(store)).toMatch(/持ち時間：1分\+10秒[^]*3 ２六歩\(27\) +\( 0:07\/00:00:14\)/);
    expect(exported(store, "csa")).toContain("+2726FU\nT7\n");
    takeBack(store, store.study.game);
    expect(faceOf(store).left).toBe(53_000);
  });
});

describe("the suggested step", () => {
  test.each([
    ["", undefined],
    ["10 win", 11],
    ["10 win,11 win,13 win,16 win", 19],
    ["10 win,11 win,13 loss", 12],
    ["10 draw", 10],
    ["2 loss,1 loss", 1],
    ["40 win,40 win", FULL_STEP],
  ])("after %j is %s", (results, step) => {
    const entries = results.split(",").map((result, endedAt) => {
      const [played, outcome] = result.split(" ");
      return { rated: outcome && { step: Number(played), outcome, endedAt } };
    });
    expect(suggestedStep(entries)).toBe(step);
  });

  test("does not count a win with help", () => {
    const outcomes = [false, true].map((wantsHint) => {
      const store = started();
      if (wantsHint) askForHint(store, store.study.game);
      play(store, "7g7f");
      endGame(store, store.study.game, "resign");
      return fileStudy(store.study).entry.rated?.outcome;
    });
    expect(outcomes).toEqual(["win", undefined]);
  });
});
