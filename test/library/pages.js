// What the Chromium tests share: one browser, and a project with the packed tarball installed.
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { createEngine } from "../../src/library/node/index.ts";
import { launchChromium, serveFolder } from "../support/chromium.js";
import { installTarball, MIDDLE_GAME, talkTo } from "./support.js";

export const DIST = "/node_modules/tsubame-shogi/dist";
export const SEARCH = { position: MIDDLE_GAME, depth: 8 };
export const BOTH_PAGES = [
  { isolated: false, build: "single" },
  { isolated: true, build: "threaded" },
];

export const exposing = (from) => `import { createEngine } from "${from}"; window.createEngine = createEngine;`;

/** Call inside `describe`. `expected` is what Node finds for SEARCH: every build and host must search the same tree. */
export function usePages() {
  let browser;
  const pages = {
    async serve(options, folder = pages.tarball.project) {
      const server = await serveFolder(folder, options);
      onTestFinished(() => server.close());
      return server;
    },
    /** Any uncaught error on the page fails the test. */
    async open(url) {
      const page = await browser.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      onTestFinished(() => page.close().then(() => expect(errors).toEqual([])));
      page.setDefaultTimeout(120_000);
      await page.goto(url);
      return page;
    },
    /** A page whose script tag imports the library, with no bundler. */
    async openPlain({ from = `${DIST}/browser/index.js`, files, ...options } = {}) {
      const server = await pages.serve({ ...options, files: { "/main.js": exposing(from), ...files } });
      return { page: await pages.open(server.url), server };
    },
  };
  beforeAll(async () => {
    pages.tarball = installTarball();
    pages.tarball.write(
      "index.html",
      `<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>`,
    );
    pages.tarball.write("main.js", exposing("tsubame-shogi"));
    browser = await launchChromium();
    const engine = await createEngine();
    const { nodes, lines } = await engine.search(SEARCH);
    pages.expected = { nodes, lines };
    engine.terminate();
  });
  afterAll(async () => {
    await browser?.close();
    pages.tarball?.remove();
  });
  return pages;
}

export function searchOn(page, options) {
  return page.evaluate(
    async ([options, request]) => {
      const engine = await window.createEngine(options);
      const { nodes, lines } = await engine.search(request);
      engine.terminate();
      return { build: engine.build, nodes, lines };
    },
    [options, SEARCH],
  );
}

/** Raw USI with what `start` returns on the page. */
export async function talkOn(page, start, argument) {
  const engine = await page.evaluateHandle(start, argument);
  let listener;
  await page.exposeFunction("hear", (line) => listener(line));
  await engine.evaluate((engine) => engine.addMessageListener(window.hear));
  return talkTo({
    addMessageListener: (given) => (listener = given),
    postMessage: (line) => void engine.evaluate((engine, line) => engine.postMessage(line), line),
  });
}
