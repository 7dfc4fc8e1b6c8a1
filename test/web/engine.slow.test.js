// The flows that use the engine, from the packed tarball. They hold for any sensible evaluation.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lacksChromium, launchChromium, serveFolder } from "../support/chromium.js";
import { ROOT, run } from "../support/process.js";
import { DESKTOP, eventually, openBoard, startServe } from "./board-page.js";

/** Black's third move leaves the bishop to be taken for nothing. */
const BLUNDER = "#moves=7g7f_3c3d_7i6h_2b8h%2B";

async function npm(cwd, ...args) {
  const options = { cwd, shell: process.platform === "win32" };
  const result = await run("npm", [...args, "--ignore-scripts", "--no-audit", "--prefer-offline"], options);
  expect(result.status, result.stderr).toBe(0);
  return result.lines.at(-1);
}

describe.skipIf(lacksChromium)("the installed board", () => {
  let project, browser;
  const sites = {};
  beforeAll(async () => {
    project = mkdtempSync(join(tmpdir(), "tsubame-"));
    writeFileSync(join(project, "package.json"), "{}");
    await npm(project, "install", join(project, await npm(ROOT, "pack", "--pack-destination", project)));
    const installed = join(project, "node_modules", "tsubame-shogi");
    sites.isolated = await startServe(join(installed, "bin", "tsubame.js"));
    // A static host: no special headers, and the site in a folder.
    const host = await serveFolder(join(installed, "dist"));
    sites.static = { url: `${host.url}web/`, close: host.close };
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    for (const site of Object.values(sites)) site.close();
    rmSync(project, { recursive: true, force: true });
  });

  describe.each(["isolated", "static"])("on the %s site", (site) => {
    test("live analysis shows lines, arrows and the bar, and follows the board", async () => {
      const board = await openBoard(browser, `${sites[site].url}${BLUNDER}&ply=3`);
      const { page } = board;
      const fetched = [];
      page.context().on("request", (request) => fetched.push(request.url().split("/").at(-1)));
      const bestMove = () => page.locator(".lines .line:visible .line-moves button").first().textContent();
      await board.button("Analyse").click();
      await eventually(() => page.locator(".lines .line:visible").count()).toBe(3);
      await eventually(bestMove).toBe("Bx88+");
      await eventually(() => page.locator(".arrow.best").getAttribute("data-move")).toBe("2b8h+");
      expect(await page.locator(".lines .score").first().textContent()).toMatch(/^−\d+$/);
      expect(Number(await page.getByRole("meter").getAttribute("aria-valuenow"))).toBeLessThan(45);
      expect(await page.locator(".figures").textContent()).toMatch(/^Depth \d+ · .+ nodes · .+ nodes\/s$/);
      expect(fetched).toContain(site === "isolated" ? "tsubame.wasm" : "tsubame-single.wasm");

      await board.paste("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
      await eventually(bestMove).toBe("G*52");
      expect(await page.locator(".lines .score").first().textContent()).toBe("+M1");
      await page.locator(".lines .line-moves button").first().click();
      expect(await board.moveNames()).toEqual(["▲G*52"]);
      await eventually(() => page.locator(".figures").textContent()).toBe("Checkmate. Black has won.");
    });

    test("a handicap game goes on after a reload, and ends by resignation", async () => {
      const board = await openBoard(browser, sites[site].url);
      const moveCount = async () => (await board.moveNames()).length;
      await board.button("Play").click();
      await board.choose("Handicap or position", "Two pieces");
      await board.choose("Level", "2");
      await board.inDialog("Start game").click();
      await eventually(moveCount).toBe(1);
      await board.click("7g 7f");
      await board.reload();
      await eventually(moveCount).toBe(3);
      await board.button("Take back").click();
      expect(await moveCount()).toBe(1);
      await board.button("Resign").click();
      await board.inDialog("Resign").click();
      expect(await board.page.locator(".stopped-game").textContent()).toContain("Tsubame won");
      expect(await board.exported("KIF")).toMatch(/上手：Tsubame level 2[^]*2 投了/);
    });

    test("a game's analysis marks the blunder, on a graph that can be clicked", async () => {
      const board = await openBoard(browser, sites[site].url + BLUNDER);
      const { page } = board;
      await board.choose("Time per move", "0.1 s");
      await board.button("Analyse game").click();
      await eventually(() => page.locator(".move .value").count()).toBe(5);
      await board.reload();
      const { width } = await page.locator(".plot").boundingBox();
      await page.locator(".plot").click({ position: { x: width * 0.75, y: 20 } });
      expect(await board.cursor()).toBe("3 ▲S-68");
      expect(await page.locator(".verdict p").textContent()).toMatch(/^(Blunder|Mistake)/);
      expect(await board.exported("KIF")).toMatch(/６八銀.*\n\*#評価値=-\d+/);
    });

    test("it solves a mate, and says when there is none", async () => {
      const board = await openBoard(browser, `${sites[site].url}#sfen=3sks3/9/4S4/9/9/8B/9/9/9_b_S2rb4g4n4l18p_1`);
      const verdict = () => board.page.locator(".mate p").textContent();
      await board.button("Solve mate").click();
      await eventually(verdict).toBe("Mate in 3");
      await board.button("Add this line to the record").click();
      expect((await board.moveNames())[0]).toBe("▲B-52+");
      await board.button("New").click();
      await board.button("Solve mate").click();
      await eventually(verdict).toBe("There is no mate by checks.");
    });
  });

  test.each([
    ["tsubame-single.wasm", "en-GB", "Analyse", "Try again", "the server answered 404"],
    ["tsubame.nnue.js", "ja-JP", "検討開始", "再試行", "サーバーの応答は 404 でした"],
  ])(
    "an engine that fails to load %s says so in %s, and can be tried again",
    async (file, locale, start, retry, reason) => {
      const board = await openBoard(browser, sites.static.url, { ...DESKTOP, locale });
      await board.page.context().route(`**/${file}`, (route) => route.fulfill({ status: 404 }), { times: 1 });
      await board.button(start).click();
      await eventually(() => board.page.locator(".notice.error").textContent()).toMatch(
        new RegExp(`${file}.*${reason}`),
      );
      await board.button(retry).click();
      await eventually(() => board.page.locator(".figures").textContent()).toMatch(/^(Depth|深さ)/);
    },
  );
});
