import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lacksChromium, launchChromium } from "../support/chromium.js";
import { BIN } from "../support/process.js";
import { eventually, openBoard, PHONE, startServe } from "./board-page.js";

const FUTILE = "9/9/6P2/9/4B4/9/6R2/7k+p/9 b Grb3g4s4n4l16p 1";
const WITH_KING = "5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1";
const TWO_GOLDS = "4k4/9/4G4/9/9/9/9/9/9 b 2G 1";
const HARD_TO_SHORTEN = "l7l/2+Rbk4/3rp4/2p3pPs/p2P1p2p/2P1G4/P1N1PPN2/2GK2G2/L7L b B2S6Pgs2n 1";

describe.skipIf(lacksChromium)("mate problems on the board", () => {
  let browser, server;
  beforeAll(async () => void ([browser, server] = await Promise.all([launchChromium(), startServe(BIN)])));
  afterAll(() => (server.close(), browser.close()));

  const open = (text, options) => openBoard(browser, `${server.url}#sfen=${text.replaceAll(" ", "_")}`, options);
  const textOf = (board, selector) => () => board.page.locator(selector).first().textContent();
  const headline = (board) => eventually(textOf(board, ".mate p"));
  const prompt = (board) => eventually(textOf(board, ".practice .turn"));

  test("a solution leaves out futile interpositions, and stays to be stepped through", async () => {
    const board = await open(FUTILE);
    await board.button("Solve mate").click();
    await headline(board).toBe("Mate in 3");
    await eventually(textOf(board, ".mate summary")).toBe("With futile interpositions: 9 moves");
    await board.page.locator(".mate .line-moves button").first().click();
    await board.page.keyboard.press("ArrowRight");
    expect(await board.cursor()).toBe("2 △K-19");
    expect(await textOf(board, ".mate [aria-current]")()).toBe("K-19");
    await board.page.keyboard.press("ArrowLeft");
    await board.button("Solve mate").click();
    await headline(board).toBe("White is mated in 2");
  });

  test("a line that is not proven says so, and stopping keeps it", async () => {
    const board = await open(HARD_TO_SHORTEN);
    await board.button("Solve mate").click();
    await eventually(textOf(board, ".mate .proof")).toMatch(/^Not proven shortest.*Still improving/);
    await board.button("Stop solving").click();
    await headline(board).toMatch(/^Mate in \d+$/);
    expect(await textOf(board, ".mate .proof")()).not.toMatch(/improving/);
  });

  test("a defender with a king of its own gets its longest defence", async () => {
    const board = await open(`${WITH_KING}&moves=4a2c`);
    await board.button("Solve mate").click();
    await headline(board).toBe("White is mated in 4");
  });

  test("the record's solution is judged, and a flaw can be played out", async () => {
    const board = await open(`${TWO_GOLDS}&moves=G*4b_5a6a_G*6b`);
    await board.button("Check the problem").click();
    await eventually(textOf(board, ".verdict p")).toBe("Flawed");
    const flaw = board.page.locator(".verdict li", { hasText: "Fatal: a shorter mate (早詰), move 1" });
    await flaw.getByRole("button", { name: "G*52" }).click();
    expect(await board.cursor()).toBe("1 ▲G*52");
  });

  test("a player solves against the best defence", async () => {
    const board = await open(FUTILE);
    await board.button("Solve it yourself").click();
    await prompt(board).toBe("Black to mate in 3. Every move must check.");
    await board.click("black:gold 9i");
    await prompt(board).toBe("That is not a check.");
    await board.button("Try again").click();
    await board.click("black:gold 2i");
    await prompt(board).toBe("The king escapes.");
    await board.button("Try again").click();
    await board.click("black:gold 3i");
    await prompt(board).toBe("That still mates. Go on.");
    await board.click("3g 1g");
    await prompt(board).toBe("Solved: mate in 3.");
    await board.button("Start over").click();
    await board.button("Show the answer").click();
    expect(await board.cursor()).toBe("1 ▲G*39");
    await board.button("Finish").click();
    expect(await board.moveNames()).toEqual([]);
  });

  test("on a phone nothing covers the line", async () => {
    const board = await openBoard(browser, `${server.url}#moves=7g7f`, PHONE);
    await board.paste(FUTILE);
    await board.button("Solve mate").tap();
    await headline(board).toBe("Mate in 3");
    const isInView = (button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return button.ownerDocument.elementFromPoint(x + width / 2, y + height / 2) === button;
    };
    expect(await board.page.locator(".mate > .line .line-moves button").last().evaluate(isInView)).toBe(true);
  });

  test("the editor sets a problem up from an empty board", async () => {
    const board = await openBoard(browser, server.url);
    await board.button("Edit").click();
    await board.choose("Preset", "Empty board");
    expect(await textOf(board, ".editor .error")()).toMatch(/^The board is empty/);
    expect(await board.button("Done").isDisabled()).toBe(true);
    await board.choose("Place pieces as", "Black, promoted");
    await board.click("box:pawn 5c");
    await board.button("Done").click();
    await board.button("Solve mate").click();
    await headline(board).toBe("White has no king to mate.");
    await board.button("Edit").click();
    await board.click("box:king 5a box:gold black");
    await board.button("Done").click();
    expect(await board.exported("SFEN")).toBe("4k4/9/4+P4/9/9/9/9/9/9 b G 1");
  });

  test("no edit is lost, and no edit changes nothing", async () => {
    const board = await openBoard(browser, `${server.url}#moves=7g7f_3c3d`);
    await board.button("Edit").click();
    await board.button("Done").click();
    expect(await board.moveNames()).toHaveLength(2);

    const isEdited = async () => (await board.pieceOn("5e")) !== null;
    await board.button("Edit").click();
    await board.click("2h 5e");
    await board.choose("Preset", "Tsume");
    await board.reload();
    await board.page.getByRole("combobox", { name: "Preset" }).press("Control+z");
    expect(await isEdited()).toBe(true);
    await board.button("New").click();
    expect(await isEdited()).toBe(false);
    await board.page.locator(".notice").getByRole("button", { name: "Undo" }).click();
    expect(await isEdited()).toBe(true);
    await board.button("Cancel").click();
    expect(await board.moveNames()).toHaveLength(2);
    await board.page.keyboard.press("Control+z");
    expect(await isEdited()).toBe(true);
  });
});
