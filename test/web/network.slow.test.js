import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../src/node/paths.ts";
import { lacksChromium, launchChromium } from "../support/chromium.js";
import { randomSfnn } from "../support/sfnn-file.js";
import { eventually, openBoard, PHONE, startServe } from "./board-page.js";

const TWO_PIECES = "#sfen=lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL_w_-_1";

/** Its output layers are zero, so it finds even a handicap game level. */
function blindNetwork() {
  const net = randomSfnn("ka2", 64, 8, 32, { stacks: 8 });
  const stackBytes = 8 + 8 * (4 + 64) + 32 * (4 + 32) + 32;
  for (let stack = 0; stack < 8; stack++) {
    const end = net.bytes.length - stack * stackBytes;
    net.bytes.fill(0, end - 36, end);
  }
  return net;
}

const file = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

describe.skipIf(lacksChromium)("Settings takes a network", () => {
  let browser;
  let server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), startServe(packagePath("bin", "tsubame.js"))]);
  });
  afterAll(async () => {
    server.close();
    await browser.close();
  });

  const net = blindNetwork();
  const FILES = [
    file("nn.bin", net.bytes),
    file("progress (1).bin", net.progressBytes),
    file("eval_options.txt", "FV_SCALE 24"),
  ];
  const partsOf = ({ page }) => ({
    pick: (files) => page.locator(".network-setting input").setInputFiles(files),
    status: () => page.locator(".network-setting [role=status]").textContent(),
    refusal: () => page.locator(".network-setting .error").textContent(),
    isLevel: async () =>
      Math.abs(Number((await page.locator(".analysis .score").first().textContent()).replace("−", "-"))) < 100,
  });

  test("uses it, keeps it over a reload and a bad file, and goes back", async () => {
    const board = await openBoard(browser, server.url + TWO_PIECES);
    const { pick, status, refusal, isLevel } = partsOf(board);
    await board.button("Analyse").click();
    expect(await isLevel()).toBe(false);
    await board.button("Settings").click();
    expect(await status()).toBe("Network: built-in");
    await pick(FILES);
    await eventually(status).toBe("Network: nn.bin (SFNN_ka2_64_8_32_progress8) · FV_SCALE 24");
    await eventually(isLevel).toBe(true);

    await board.reload();
    await eventually(isLevel).toBe(true);
    await board.button("Settings").click();
    await pick([file("<b>cut.bin", net.bytes.subarray(0, 9000))]);
    expect(await refusal()).toMatch(/^cannot load the network <b>cut\.bin: it is truncated/);
    expect(await status()).toMatch(/SFNN_ka2_64/);

    await board.button("Use the built-in network").click();
    await eventually(isLevel).toBe(false);
    await board.reload();
    expect(await isLevel()).toBe(false);
  });

  test("on a phone, in Japanese, it names a missing companion and offers the scale", async () => {
    const board = await openBoard(browser, server.url, { ...PHONE, locale: "ja-JP" });
    const { pick, status, refusal } = partsOf(board);
    await board.button("設定").click();
    await pick(FILES.slice(0, 1));
    expect(await refusal()).toMatch(/^評価関数 nn\.bin を読み込めません: .*progress\.bin も必要です$/);
    await pick(FILES.slice(0, 2));
    await eventually(status).toMatch(/SFNN_ka2_64/);
    await board.choose("FV_SCALE（作者の指定値）", "24");
    expect(await board.page.locator("dialog").evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
  });
});
