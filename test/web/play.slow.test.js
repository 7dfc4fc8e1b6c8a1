// Games against the engine, as a learner plays them.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lacksChromium, launchChromium } from "../support/chromium.js";
import { DRIVEN_FIREFOX, lacksFirefox, launchFirefox } from "../support/firefox.js";
import { BIN } from "../support/process.js";
import { DESKTOP, eventually, openBoard, openTab, PHONE, startServe } from "./board-page.js";

const NARROW = { viewport: { width: 320, height: 568 } };
const linkTo = (sfen) => `#sfen=${sfen.replaceAll(" ", "_")}`;
const textOf = (board, selector) => () => board.page.locator(selector).first().textContent();
const moveCount = (board) => async () => (await board.moveNames()).length;
const myTurn = (board) => eventually(textOf(board, ".game .turn")).toBe("Your move.");

async function startGame(board, choices = {}) {
  await board.button("Play").click();
  for (const [label, option] of Object.entries(choices)) await board.choose(label, option);
  await board.inDialog("Start game").click();
}

/** The names of the controls that reach beyond the screen's sides. */
const overhanging = ({ page }) =>
  page.locator("button:visible, select:visible, .clock").evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { left, right } = control.getBoundingClientRect();
        return left < 0 || right > document.documentElement.clientWidth + 0.5;
      })
      .map((control) => control.textContent || control.ariaLabel),
  );

describe.each([
  ["Chromium", lacksChromium, launchChromium, {}],
  ["Firefox", lacksFirefox, launchFirefox, DRIVEN_FIREFOX],
])("in %s", (_, isMissing, launch, options) => {
  let browser, server;
  beforeAll(async () => void (isMissing || ([browser, server] = await Promise.all([launch(), startServe(BIN)]))));
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  test.skipIf(isMissing).each([
    ["a desktop", DESKTOP],
    ["a 320-pixel phone", NARROW],
  ])("on %s, a game on a clock goes from its start to its review", options, async (_, screen) => {
    const board = await openBoard(browser, server.url, screen);
    const { page } = board;
    await startGame(board, { Level: "12", "Tsubame's strategy": "Central rook", Clock: "Fischer" });
    for (const [index, move] of ["2g 2f", "6i 7h", "3i 3h"].entries()) {
      await board.click(move);
      await eventually(moveCount(board)).toBe(2 * index + 2);
    }
    expect((await board.moveNames()).at(-1)).toBe("△R-52");
    await board.button("Hint").click();
    await eventually(textOf(board, ".game .turn")).toMatch(/^Hint: /);
    expect([await page.locator(".arrow").count(), await overhanging(board)]).toEqual([1, []]);

    await page.keyboard.press("Control+z");
    await eventually(moveCount(board)).toBe(4);
    await board.button("Resign").click();
    await board.inDialog("Cancel").click();
    await myTurn(board);
    await board.button("Resign").click();
    await board.inDialog("Resign").click();
    await eventually(textOf(board, ".stopped-game")).toMatch(/Tsubame won.*Suggested level: 11/);
    expect(await overhanging(board)).toEqual([]);
    await board.button("Review the game").click();
    await eventually(textOf(board, ".graph .summary")).toMatch(/Black.*White/);
    expect(await page.locator(".plot").isVisible()).toBe(true);

    await board.button("Play").click();
    expect(await overhanging(board)).toEqual([]);
    await board.inDialog("Suggested level: 11").click();
    await board.inDialog("Start game").click();
    expect(await page.locator(".notice, .stopped-game").count()).toBe(0);
    expect(await board.exported("KIF")).toContain("後手：Tsubame level 11");
  });
});

describe.skipIf(lacksChromium)("a game", () => {
  let browser, server;
  beforeAll(async () => void ([browser, server] = await Promise.all([launchChromium(), startServe(BIN)])));
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  test("neither gains nor loses time by a reload, and is lost when the flag falls", async () => {
    const board = await openBoard(browser, server.url);
    const { clock } = board.page;
    await clock.install({ time: 0 });
    await board.reload();
    await startGame(board, { Clock: "Sudden death", "Main time": "10 min" });
    const minutesLeft = async () => (await textOf(board, ".to-move .clock")()).split(":")[0];
    await clock.fastForward("04:01");
    await eventually(minutesLeft).toBe("5");
    await board.page.goto(`${server.url}LICENSES.txt`);
    await clock.fastForward("30:00");
    await board.page.goto(server.url);
    expect(await minutesLeft()).toBe("5");
    await clock.fastForward("06:00");
    await eventually(textOf(board, ".stopped-game h2")).toMatch(/Tsubame won/);
    expect(await board.exported("KIF")).toMatch(/1 (切れ負け|時間切れ)/);
  });

  test("is safe from a second tab, which may take it over", async () => {
    const one = await openBoard(browser, server.url);
    const idle = await openTab(one.page.context(), server.url);
    await startGame(one, { "Your side": "White (gote)" });
    await myTurn(one);
    await idle.reload();
    await one.click("3c 3d");
    await eventually(moveCount(one)).toBe(3);
    await one.reload();
    await myTurn(one);
    expect(await moveCount(one)()).toBe(3);

    const late = await openTab(one.page.context(), server.url);
    await late.button("Resume the game").click();
    await late.button("Resign").click();
    await late.inDialog("Resign").click();
    await eventually(textOf(one, ".stopped-game h2")).toMatch(/Tsubame won/);
    expect(await one.exported("KIF")).toMatch(/後手：You[^]*4 投了/);
  });

  test("that ends in the player's mate offers a take-back", async () => {
    const board = await openBoard(browser, server.url + linkTo("4k4/9/9/9/9/9/4p4/9/P3K4 b g 1"));
    await startGame(board, { "Handicap or position": "The position on the board" });
    await board.click("9i 9h");
    await eventually(textOf(board, ".stopped-game h2")).toMatch(/Tsubame won/);
    await board.button("Take back").click();
    await myTurn(board);
    expect(await board.moveNames()).toEqual([]);
  });

  test("that ends by perpetual check says who lost, and why", async () => {
    const cycles = "2e1e 1a2a 1e2e 2a1a ".repeat(3).trim().split(" ").slice(0, -1).join("_");
    const board = await openBoard(browser, `${server.url}${linkTo("8k/9/9/9/7R1/9/9/9/K8 b - 1")}&moves=${cycles}`);
    await startGame(board, { "Handicap or position": "The position on the board", "Your side": "White (gote)" });
    await board.click("2a 1a");
    await eventually(textOf(board, ".stopped-game h2")).toMatch(/^You won: Tsubame repeated the position by checking/);
  });

  test("waits for a choice after a double tap in the promotion zone", async () => {
    const board = await openBoard(browser, `${server.url}#moves=7g7f_3c3d`, PHONE);
    const { x, y, width, height } = await board.place("3c").boundingBox();
    await board.place("8h").tap();
    await board.page.clock.install({ time: 0 });
    await board.page.clock.pauseAt(1000);
    for (let tap = 0; tap < 2; tap++) await board.page.touchscreen.tap(x + width / 2, y + height / 2);
    expect(await moveCount(board)()).toBe(2);
    await board.page.clock.resume();
    await board.button("Promote").tap();
    expect((await board.moveNames()).at(-1)).toBe("▲B-33+");
  });

  test("by keyboard gets the focus back on the board after each dialog", async () => {
    const board = await openBoard(browser, server.url);
    const { page } = board;
    const isOnBoard = () => eventually(() => page.locator(".square:focus").count()).toBe(1);
    await board.button("Play").press("Enter");
    await board.inDialog("Start game").press("Enter");
    await isOnBoard();
    for (const name of ["Resign", "Settings"]) {
      await board.button(name).press("Enter");
      await page.keyboard.press("Escape");
      await isOnBoard();
    }
  });

  test("has a sound for each move, until it is turned off", async () => {
    const board = await openBoard(browser, server.url);
    await board.page.evaluate(() => {
      const { start } = OscillatorNode.prototype;
      window.tones = 0;
      OscillatorNode.prototype.start = function (time) {
        window.tones++;
        start.call(this, time);
      };
    });
    const tones = () => board.page.evaluate(() => window.tones);
    await board.click("7g 7f");
    const once = await tones();
    await board.button("Settings").click();
    await board.choose("Move sound", "Off");
    await board.inDialog("Close").click();
    await board.click("3c 3d");
    expect([once > 0, await tones()]).toEqual([true, once]);
  });
});
