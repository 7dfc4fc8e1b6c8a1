// Drives the board as a user does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const PATIENCE = 120_000;

/** Runs `tsubame serve` on a free port. The caller closes it. */
export async function startServe(bin) {
  const child = spawn(process.execPath, [bin, "serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface({ input: child.stdout }), "line");
  return { url: /http\S+/.exec(line)[0], close: () => child.kill() };
}

/** Waits for `read()` to pass the matcher that follows. */
export function eventually(read) {
  return expect.poll(read, { timeout: PATIENCE, interval: 100 });
}

export function drive(page) {
  const place = (id) => page.locator(`[data-place="${id}"]`);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const inDialog = (name) => page.locator("dialog").getByRole("button", { name, exact: true });
  return {
    page,
    place,
    button,
    inDialog,
    async reload() {
      await page.reload();
      await page.locator("main").waitFor();
    },
    pieceOn: (square) => place(square).getAttribute("data-piece"),
    hints: () => page.locator(".hint").evaluateAll((cells) => cells.map((cell) => cell.dataset.place).sort()),
    moveNames: async () => (await page.locator(".move-name").allTextContents()).slice(1),
    cursor: () => page.locator(".steps output").textContent(),
    choose: (label, option) => page.getByRole("combobox", { name: label, exact: true }).selectOption({ label: option }),
    /** Clicks each place in turn: `7g 7f`, `black:pawn 5e`. */
    async click(places) {
      for (const id of places.split(" ")) await place(id).click();
    },
    async paste(text) {
      await button("Open").click();
      await page.locator("dialog textarea").fill(text);
      await inDialog("Open").click();
    },
    async exported(format) {
      await button("Export").click();
      await this.choose("Format", format);
      const text = await page.locator("dialog textarea").inputValue();
      await inDialog("Close").click();
      return text;
    },
  };
}

export async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.locator("main").waitFor();
  return drive(page);
}

/** A page in a profile of its own. The test fails if the page throws, or breaks its content security policy. */
export async function openBoard(browser, url, options = DESKTOP) {
  const context = await browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE);
  const problems = [];
  context.on("weberror", (error) => problems.push(error.error().stack));
  context.on("console", (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  return openTab(context, url);
}
