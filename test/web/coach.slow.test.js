// From a folder of games to practice, and what the browser stores on the way.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { clubGame, LOST_BISHOP, MATE_SFEN, MISSED_MATE, PLAYER } from "../review/club-games.js";
import { lacksChromium, launchChromium } from "../support/chromium.js";
import { DRIVEN_FIREFOX, lacksFirefox, launchFirefox } from "../support/firefox.js";
import { BIN, ROOT, scratchFolder } from "../support/process.js";
import { DESKTOP, eventually, openBoard, openTab, PHONE, startServe } from "./board-page.js";

const FILES = {
  "bishop.kifu": LOST_BISHOP,
  "mate.kifu": MISSED_MATE,
  "copy.kifu": LOST_BISHOP,
  "bad.kif": "手合割：平手\n1 ５五王子",
};
const BROWSERS = [
  ["Chromium", lacksChromium, launchChromium, PHONE, {}],
  ["Firefox", lacksFirefox, launchFirefox, { viewport: PHONE.viewport }, DRIVEN_FIREFOX],
];

function saved(files) {
  const folder = scratchFolder();
  return Object.entries(files).map(
    ([name, contents]) => (writeFileSync(join(folder, name), contents), join(folder, name)),
  );
}

const textOf =
  ({ page }, selector) =>
  () =>
    page.locator(selector).first().textContent();
const rowsOf =
  ({ page }) =>
  () =>
    page.locator(".stored-game").count();
const pick = ({ page }, files) => page.locator(".coach input[type=file]").first().setInputFiles(saved(files));
const fitsScreen = ({ page }) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

/** What the page hands to the browser to save. */
async function downloaded({ page }, start) {
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    window.savedBlob = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), create(new Blob()))));
    HTMLAnchorElement.prototype.click = () => undefined;
  });
  await start();
  return Buffer.from(
    await page.evaluate(async () => [...new Uint8Array(await (await window.savedBlob).arrayBuffer())]),
  );
}

for (const [name, isMissing, launch, phone, options] of BROWSERS) {
  describe.skipIf(isMissing)(`the coach in ${name}`, options, () => {
    let browser, server;
    beforeAll(async () => void ([browser, server] = await Promise.all([launch(), startServe(BIN)])));
    afterAll(() => Promise.all([browser?.close(), server?.close()]));

    test.each([
      ["a desktop", DESKTOP],
      ["a phone", phone],
    ])("on %s, games are added, reported on, practised, backed up and restored", async (_, screen) => {
      const board = await openBoard(browser, server.url, screen);
      const { page } = board;
      const prompt = textOf(board, ".practice .turn");
      await board.button("My games").click();
      await pick(board, FILES);
      await eventually(textOf(board, ".intake")).toMatch(/Added 2 games\. 1 was here already.*bad\.kif: line 2/);
      await page.getByRole("searchbox").fill("佐藤 2026-02");
      expect(await rowsOf(board)()).toBe(1);
      expect(await fitsScreen(board)).toBe(true);

      await board.button("Practice").click();
      await eventually(textOf(board, ".practice-start .turn")).toBe("0 to repeat · 2 new · 2 in all");
      await board.button("Report").click();
      expect(await textOf(board, ".report h1")()).toBe(`Report on ${PLAYER}`);
      expect(await page.locator(".report tr", { hasText: "All games" }).textContent()).toContain("20–2–0");
      expect([await page.locator("main img").count(), await fitsScreen(board)]).toEqual([0, true]);
      await page.locator(".report .card", { hasText: "山田" }).getByRole("link").click();
      await eventually(board.cursor).toBe("3 ▲B-33+");
      expect(await page.locator(".arrow").evaluateAll((arrows) => arrows.map((arrow) => arrow.classList[1]))).toEqual([
        "better",
      ]);

      await board.button("My games").click();
      await board.button("Practice").click();
      await board.button("Start practising").click();
      expect(await textOf(board, ".practice h2")()).toBe("Mate in 3");
      await board.click("black:silver 4b");
      await eventually(prompt).toBe("Not this one. It is answered like this:");
      await board.button("Try again").click();
      await board.click("1f 5b");
      await board.button("Promote").click();
      await eventually(prompt).toBe("Right so far. Go on.");
      await board.click(`black:silver ${(await board.pieceOn("4a")) ? "6b" : "4b"}`);
      await eventually(prompt).toBe("Right!");
      await board.button("Next problem").click();
      await board.click("2g 2f");
      await eventually(prompt).toBe("Right!");
      expect(await fitsScreen(board)).toBe(true);
      await board.button("Finish").click();
      await board.reload();
      await eventually(textOf(board, ".practice-start")).toMatch(/0 to repeat · 0 new · 2 in all.*comes back at/);

      await board.button("Games").click();
      const backup = await downloaded(board, () => board.button("Save a backup").click());
      await board.button("Delete these").click();
      await board.inDialog("Delete").click();
      await eventually(rowsOf(board)).toBe(0);
      const text = String(gunzipSync(backup));
      await pick(board, { "cut.jsonl": text.slice(0, text.lastIndexOf("\n", text.length - 2)) });
      await eventually(textOf(board, ".intake")).toMatch(/Added 1 game\..*cut off after 1 of its 2 games/);
      await pick(board, { "backup.jsonl.gz": backup });
      await eventually(textOf(board, ".intake")).toBe("Added 1 game. 1 was here already.");
      await board.button("Practice").click();
      expect(await textOf(board, ".practice-start .turn")()).toBe("0 to repeat · 0 new · 2 in all");
    });

    test("two tabs lose nothing of each other's work", async () => {
      const one = await openBoard(browser, `${server.url}#moves=7g7f`);
      await one.reload();
      const other = await openTab(one.page.context(), server.url);
      expect(await other.moveNames()).toEqual(["▲P-76"]);
      await other.click("3c 3d");
      await eventually(one.moveNames).toEqual(["▲P-76", "△P-34"]);

      await other.paste(clubGame("startpos moves 2g2f", "a", "b", ""));
      await other.page.getByRole("textbox", { name: "Comment" }).fill("written just before closing");
      await other.page.goto("about:blank");
      await one.click("2g 2f");
      await one.reload();
      expect(await one.moveNames()).toEqual(["▲P-76", "△P-34", "▲P-26"]);
      await one.button("My games").click();
      await eventually(rowsOf(one)).toBe(2);
      await one.page.locator(".stored-game", { hasText: "▲a" }).click();
      expect(await one.page.getByRole("textbox", { name: "Comment" }).inputValue()).toBe("written just before closing");
    });

    test("what the first release saved is carried over, with the records in its undo steps", async () => {
      const state = JSON.parse(readFileSync(join(ROOT, "test/fixtures/web/saved-state-v1.json"), "utf8"));
      state.undoSteps = [{ ...state.study, headers: [["blackName", "earlier"]], game: undefined }];
      const board = await openBoard(browser, server.url);
      await board.page.goto(`${server.url}LICENSES.txt`);
      await board.page.evaluate((json) => {
        for (const area of [localStorage, sessionStorage]) area.clear();
        localStorage.setItem("tsubame-board", json);
      }, JSON.stringify(state));
      await board.page.goto(server.url);
      await board.button("キャンセル").click();
      await board.reload();
      expect([await board.cursor(), await textOf(board, ".game .turn")()]).toEqual(["1 ▲P-26", "あなたの手番です。"]);
      await board.button("マイ棋譜").click();
      await eventually(rowsOf(board)).toBe(2);
    });
  });
}

describe.skipIf(lacksChromium)("a review on the board", () => {
  let browser, server;
  beforeAll(async () => void ([browser, server] = await Promise.all([launchChromium(), startServe(BIN)])));
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  test("that was stopped shows as unfinished, and goes on", async () => {
    const board = await openBoard(browser, `${server.url}#moves=7g7f_3c3d_8h3c%2B_2b3c`);
    const { page } = board;
    await board.choose("Time per move", "3 s");
    await board.button("Analyse game").click();
    await board.button("Analyse").click();
    await eventually(textOf(board, ".figures")).toMatch(/^Waiting for the game's analysis \(1 \/ 5\)/);
    await board.button("Cancel").click();
    expect(await textOf(board, ".unfinished")()).toMatch(/^Unfinished: [01] of 4 moves/);
    await board.button("Stop").click();
    await board.choose("Time per move", "0.1 s");
    await board.button("Continue").click();
    await eventually(() => page.locator(".move .value").count()).toBe(5);
    expect(await page.locator(".unfinished").count()).toBe(0);

    // On a graph of 120 moves, a dot is wider than its move.
    await page.locator(".plot").evaluate((plot) => (plot.style.width = "30px"));
    const dot = await page.locator(".plot circle.blunder").boundingBox();
    await page.mouse.click(dot.x - 3, dot.y + dot.height / 2);
    expect(await board.cursor()).toBe("3 ▲B-33+");
    const { bottom } = await page
      .locator(".verdict .line-moves")
      .evaluate((line) => line.getBoundingClientRect().toJSON());
    expect((await page.locator(".verdict .line-moves button").last().boundingBox()).y).toBeLessThan(bottom);
  });

  test.each([
    [1366, 650],
    [1280, 600],
  ])("at %i × %i, live lines and a mate threat lie clear of the record", async (width, height) => {
    const url = `${server.url}#sfen=${MATE_SFEN.replace(" b ", " w ").replaceAll(" ", "_")}`;
    const board = await openBoard(browser, url, { viewport: { width, height } });
    await board.button("Analyse").click();
    await eventually(textOf(board, ".threat")).toMatch(/^White is under a mate threat B-52\+/);
    const [figures, record, graph] = await Promise.all(
      [".figures", ".record", ".graph"].map((name) => board.page.locator(name).boundingBox()),
    );
    expect(figures.y + figures.height).toBeLessThan(record.y);
    expect(graph.y + graph.height).toBeLessThan(height);
  });

  test("a damaged link gives one message", async () => {
    const board = await openBoard(browser, `${server.url}#sfen=9/9_b_-`);
    expect(await textOf(board, ".notice.error")()).toContain("2 ranks");
    await board.reload();
    expect(await board.page.locator(".notice").count()).toBe(0);
  });

  test("full storage has a lasting sign, from which the work is exported, and saved once there is room", async () => {
    const board = await openBoard(browser, server.url);
    const { page } = board;
    await page.evaluate(() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await board.click("7g 7f");
    await board.button("New").click();
    await board.click("2g 2f");
    expect(await textOf(board, ".storage-warning")()).toContain("not being saved");
    expect(String(await downloaded(board, () => board.button("Export this record").click()))).toContain("２六歩");
    const backup = await downloaded(board, () => board.button("Save a backup").click());
    expect(String(gunzipSync(backup))).toMatch(/7g7f[^]*2g2f/);
    await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
    await board.button("My games").click();
    await eventually(rowsOf(board)).toBe(2);
    await eventually(() => page.locator(".storage-warning").count()).toBe(0);
  });

  test("a download that stalls is shown, fails, and can be tried again", async () => {
    const board = await openBoard(browser, server.url);
    await board.page.context().route("**/tsubame.nnue.js", () => undefined, { times: 1 });
    await board.button("Analyse").click();
    await eventually(textOf(board, ".engine-start")).toMatch(/^Downloading the engine… \d\.\d MB/);
    expect(await textOf(board, ".figures")()).toBe("Starting the engine…");
    await eventually(textOf(board, ".notice.error")).toContain("nothing arrived for 20 seconds");
    await board.button("Try again").click();
    await eventually(textOf(board, ".figures")).toMatch(/^Depth/);
  });
});
