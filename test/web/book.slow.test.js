import { expect, onTestFinished, test } from "vitest";
import { lacksChromium, launchChromium } from "../support/chromium.js";
import { BIN } from "../support/process.js";
import { eventually, openBoard, startServe } from "./board-page.js";

test.skipIf(lacksChromium)("the analysis lists the book's moves, and a click plays one", async () => {
  const [browser, server] = await Promise.all([launchChromium(), startServe(BIN)]);
  onTestFinished(() => (server.close(), browser.close()));
  const board = await openBoard(browser, server.url);
  const book = board.page.getByRole("group", { name: "Book" });
  await board.button("Analyse").click();
  await book.getByRole("button", { name: "P-26" }).click();
  await book.getByRole("button", { name: "P-84" }).waitFor();
  expect(await board.moveNames()).toEqual(["▲P-26"]);
  await board.click("1a 1b");
  await eventually(() => book.count()).toBe(0);
});
