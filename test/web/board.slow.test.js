// The flows that need no engine.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lacksChromium, launchChromium } from "../support/chromium.js";
import { BIN, ROOT } from "../support/process.js";
import { drive, eventually, openBoard, PHONE, startServe } from "./board-page.js";

const CLUB_GAME = readFileSync(join(ROOT, "test/fixtures/web/club-game.kifu"), "utf8");

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

describe.skipIf(lacksChromium)("the board", () => {
  let browser, server;
  beforeAll(async () => void ([browser, server] = await Promise.all([launchChromium(), startServe(BIN)])));
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  test("moves by click, drag and keyboard, with hints, promotion and drops", async () => {
    const board = await openBoard(browser, server.url);
    const { page } = board;
    await board.click("3i");
    expect(await board.hints()).toEqual(["3h", "4h"]);
    await board.click("3g 3e 3c");
    expect([await board.hints(), await board.moveNames()]).toEqual([[], []]);

    await board.place("7g").focus();
    await press(page, "Enter ArrowUp Space");
    await board.place("3c").dragTo(board.place("3d"));
    await board.click("8h 2b");
    await press(page, "Escape");
    expect(await page.locator(".promotion").count()).toBe(0);
    await board.place("8h").focus();
    await press(page, "Enter");
    await board.place("2b").focus();
    await press(page, "Enter Tab Enter");
    await board.click("3a 2b");
    await board.place("black:bishop").dragTo(board.place("4e"));
    expect(await board.moveNames()).toEqual(["▲P-76", "△P-34", "▲Bx22=", "△Sx22", "▲B*45"]);

    await press(page, "ArrowLeft ArrowLeft f");
    expect(await board.cursor()).toBe("3 ▲Bx22=");
    expect(await page.locator(".square").first().getAttribute("data-place")).toBe("1i");
  });

  test("on a phone, taps and drags move, and the promotion choice fits in the corners", async () => {
    const board = await openBoard(browser, `${server.url}#sfen=9/R8/9/3k1K3/9/9/9/8r/9_b_-_1`, PHONE);
    const { page } = board;
    const surface = await page.locator(".surface").boundingBox();
    for (const [from, to, piece] of [
      ["9b", "9a", "+R"],
      ["1h", "1i", "+r"],
    ]) {
      await board.place(from).tap();
      await board.place(to).tap();
      for (const name of ["Promote", "Do not promote"]) {
        const box = await board.button(name).boundingBox();
        for (const [start, size] of [
          ["x", "width"],
          ["y", "height"],
        ]) {
          expect(box[start]).toBeGreaterThan(surface[start] - 1);
          expect(box[start] + box[size]).toBeLessThan(surface[start] + surface[size] + 1);
        }
      }
      await board.button("Promote").tap();
      expect(await board.pieceOn(to)).toBe(piece);
    }

    const session = await page.context().newCDPSession(page);
    for (const [type, square] of [["touchStart", "9a"], ["touchMove", "9c"], ["touchMove", "9e"], ["touchEnd"]]) {
      const touchPoints = square ? [await centreOf(board.place(square))] : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await eventually(() => board.pieceOn("9e")).toBe("+R");
    for (const tab of ["Record", "Graph", "Edit"]) {
      await board.button(tab).tap();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    }
  });

  test("a record opens as text, takes variations and comments, survives a reload and is exported", async () => {
    const board = await openBoard(browser, server.url);
    const { page } = board;
    const comment = page.getByRole("textbox", { name: "Comment" });
    await board.button("Open").click();
    const buffer = iconv.encode(CLUB_GAME.replace("UTF-8", "Shift_JIS").replaceAll("\n", "\r\n"), "cp932");
    await page.locator("input[type=file]").setInputFiles({ name: "game.kif", mimeType: "text/plain", buffer });
    await eventually(board.moveNames).toEqual(["▲P-76", "△P-34", "▲S-68", "△Bx88+", "Resignation"]);
    expect(await page.locator(".side bdi").allTextContents()).toEqual([
      '山田 & "花子"',
      "<img src=x onerror=alert(1)>",
    ]);
    expect(await page.locator(".notes dl").textContent()).toContain("<b>例会</b>");
    await press(page, "ArrowRight");
    expect(await comment.inputValue()).toContain("<script>alert(1)</script>");
    expect(await page.locator("main :is(img, script, dd b)").count()).toBe(0);

    await press(page, "End ArrowLeft ArrowLeft ArrowDown");
    expect(await comment.inputValue()).toContain("こちらが普通");
    await board.click("4c 4d");
    await comment.pressSequentially("a calm, flexible move");
    await board.reload();
    await eventually(board.cursor).toBe("4 △P-44");
    expect(await comment.inputValue()).toBe("a calm, flexible move");

    await board.button("Export").click();
    const [download] = await Promise.all([page.waitForEvent("download"), board.inDialog("Download").click()]);
    expect(download.suggestedFilename()).toMatch(/\.kifu$/);
    expect(readFileSync(await download.path(), "utf8")).toMatch(
      /角がただ[^]*変化：3手[^]*こちらが普通[^]*変化：4手\n.*４四歩.*\n\*a calm, flexible move/,
    );
  });

  test("each format can be pasted, and bad text changes nothing", async () => {
    const board = await openBoard(browser, server.url);
    for (const [text, move] of [
      ["position startpos moves 2g2f", "▲P-26"],
      ["▲５六歩", "▲P-56"],
      ["PI\n+\n+1716FU\n", "▲P-16"],
    ]) {
      await board.paste(text);
      await eventually(board.moveNames).toEqual([move]);
    }
    await board.paste("手合割：平手\n1 ７六歩(77)\n2 ５五王子(33)\n3 ２六歩(27)");
    await eventually(() => board.page.locator("dialog .error").textContent()).toContain("line 3");
    await board.inDialog("Close").click();
    expect(await board.moveNames()).toEqual(["▲P-16"]);

    await board.paste("startpos moves 9g9f\nstartpos moves 8g8f\nnonsense");
    await eventually(() => board.page.locator("dialog .error").textContent()).toContain("line 3");
    await board.page.getByRole("combobox", { name: "Game" }).selectOption({ index: 1 });
    await board.inDialog("Open").click();
    expect(await board.moveNames()).toEqual(["▲P-86"]);
  });

  test("an edited position is checked, and shared by a link", async () => {
    const board = await openBoard(browser, server.url);
    await board.button("Edit").click();
    await board.choose("Preset", "Tsume");
    await board.click("white:gold black white:pawn 5i");
    expect(await board.page.locator(".editor .error").textContent()).toBe("The piece on 59 could never move.");
    expect(await board.button("Done").isDisabled()).toBe(true);
    await board.click("5i 5c 5c 5c 5c 5c");
    await board.reload();
    await board.button("Done").click();
    const sfen = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";
    expect(await board.exported("SFEN")).toBe(sfen);

    // The second tab plays on. After a reload, each still has its own record.
    const other = drive(await board.page.context().newPage());
    await other.page.goto(await board.exported("Link to this position"));
    await other.click("black:gold 5b");
    await Promise.all([other.reload(), board.reload()]);
    await eventually(other.cursor).toBe("1 ▲G*52");
    expect(await board.exported("SFEN")).toBe(sfen);
  });

  test("it speaks the browser's language, and another on request", async () => {
    const board = await openBoard(browser, `${server.url}#moves=7g7f_3c3d_8h2b+_3a2b`, { locale: "ja-JP" });
    expect(await board.moveNames()).toEqual(["▲７六歩", "△３四歩", "▲２二角成", "△同　銀"]);
    await board.button("設定").click();
    await board.choose("Language · 言語", "English");
    await board.inDialog("Close").click();
    expect(await board.cursor()).toBe("4 △Sx22");
    expect(await board.page.locator("html").getAttribute("lang")).toBe("en");
  });
});
