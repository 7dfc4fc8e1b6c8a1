// The packed tarball in Chromium.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { shuffledStart, sortedBook } from "../../bench/book/generate.ts";
import { serveRanges } from "../../bench/book/range-server.ts";
import { fileOf } from "../support/books.js";
import { ISOLATION_HEADERS, lacksChromium } from "../support/chromium.js";
import { BOTH_PAGES, DIST, exposing, searchOn, talkOn, usePages } from "./pages.js";
import { MATE_IN_ONE, ODD_BOOK, runWebpack } from "./support.js";

const MATE_IN_SEVEN = "lnsgk2+Pl/6+N2/p1pp2p1p/4p2R1/9/2P3P2/P2PPPN1P/4s1g1K/L4+r2L w 2B2SN4P2g 56";
const CORS = { "Access-Control-Allow-Origin": "*" };

describe.skipIf(lacksChromium)("in Chromium", () => {
  const pages = usePages();
  const { serve, open, openPlain } = pages;
  const expectSearch = async (page, build, options) =>
    expect(await searchOn(page, options)).toEqual({ build, ...pages.expected });

  async function expectLateReaders(page, { requests }) {
    const engine = await page.evaluateHandle(() => window.createEngine());
    const { length } = requests;
    const review = await engine.evaluate((each) => each.reviewGame("先手：甲\n▲７六歩", { depth: 2 }));
    expect([review.players.black, review.moves[0].move, requests.length - length]).toEqual(["甲", "7g7f", 1]);
  }

  describe.each(BOTH_PAGES)("isolated: $isolated", ({ isolated, build }) => {
    test("a plain script searches as Node does, and fetches one wasm and no book", async () => {
      const { page, server } = await openPlain({ isolated });
      await expectSearch(page, build);
      expect(server.requests.filter((path) => /\.(wasm|db)$/.test(path))).toHaveLength(1);
    });

    test("stop answers, the hash table survives it, and the page runs no wasm", async () => {
      const { page } = await openPlain({ isolated });
      const usi = await talkOn(page, () => {
        WebAssembly.Instance = WebAssembly.instantiate = WebAssembly.instantiateStreaming = undefined;
        return window.createEngine();
      });
      const seesMate = async (limit) => {
        usi.send(`position sfen ${MATE_IN_SEVEN}`, `go ${limit}`);
        return (await usi.until(/^bestmove/)).some((line) => line.includes("score mate"));
      };
      expect([await seesMate("depth 1"), await seesMate("nodes 50000")]).toEqual([false, true]);
      usi.send("position startpos", "go infinite");
      await usi.until(/^info depth 11 /);
      usi.send("stop");
      await usi.until(/^bestmove [1-9]/);
      expect(await seesMate("depth 1")).toBe(true);
    });

    test("it works within 256 MiB, whatever USI_Hash asks", async () => {
      const { page } = await openPlain({ isolated });
      const usi = await talkOn(page, () => window.createEngine({ maxMemoryMegabytes: 256, options: { Threads: 2 } }));
      usi.send("setoption name USI_Hash value 1024", "isready", `position sfen ${MATE_IN_ONE}`, "go depth 3");
      const lines = await usi.until(/^bestmove/);
      expect(lines[0]).toMatch(/^info string a hash table of 1024 MB could not be allocated; using [12]\d\d MB/);
      expect(lines.at(-1)).toBe("bestmove G*5b");
      usi.send("go mate infinite");
      expect((await usi.until(/^checkmate/)).at(-1)).toBe("checkmate G*5b");
    });

    test("the whole library can come from another origin", async () => {
      const other = await serve({ headers: CORS });
      const { page } = await openPlain({ isolated, from: new URL(`${DIST}/browser/index.js`, other.url).href });
      await expectSearch(page, build);
    });

    test("Vite's development server needs no configuration", async () => {
      const server = { host: "127.0.0.1", port: 0, headers: isolated ? ISOLATION_HEADERS : {} };
      const development = await vite.createServer({ root: pages.tarball.project, logLevel: "warn", server });
      onTestFinished(() => development.close());
      await development.listen();
      await expectSearch(await open(development.resolvedUrls.local[0]), build);
    });
  });

  test("Vite's production build needs no configuration", async () => {
    await vite.build({ root: pages.tarball.project, logLevel: "error" });
    for (const { isolated, build } of BOTH_PAGES) {
      const { url } = await serve({ isolated }, join(pages.tarball.project, "dist"));
      await expectSearch(await open(url), build);
    }
    const server = await serve({}, join(pages.tarball.project, "dist"));
    await expectLateReaders(await open(server.url), server);
  });

  test("webpack's production build needs no configuration", async () => {
    const path = join(pages.tarball.project, "webpack");
    await runWebpack({ context: pages.tarball.project, entry: "./main.js", output: { path } });
    const files = { "/index.html": `<link rel="icon" href="data:,"><script src="main.js"></script>` };
    for (const { isolated, build } of BOTH_PAGES) {
      const server = await serve({ isolated, files }, path);
      const page = await open(server.url);
      await expectSearch(page, build);
      await expectLateReaders(page, server);
    }
  });

  test("a plain script reviews a record, and only then downloads the readers", async () => {
    const { page, server } = await openPlain();
    await expectLateReaders(page, server);
    expect(server.requests.at(-1)).toBe(`${DIST}/browser/review.js`);
    const knowsKif = (name) =>
      /\\u624B\\u5408\\u5272/i.test(readFileSync(join(pages.tarball.installed, "dist", "browser", name), "utf8"));
    expect(["index.js", "worker.js", "review.js"].filter(knowsKif)).toEqual(["review.js"]);
  });

  test("a sorted book on another origin is probed by ranges", async () => {
    const file = fileOf([...sortedBook(20_000)].join(""));
    const other = await serveRanges(file);
    onTestFinished(() => other.close());
    const { page } = await openPlain({ isolated: true });
    const lookUp = async ([book, position]) => (await window.createEngine({ book })).bookMoves(position);
    expect(await page.evaluate(lookUp, [other.url, shuffledStart(14_000)])).toHaveLength(9);
    expect(other.bytesSent).toBeLessThan(file.size / 4);
  });

  test("esbuild makes one file that needs no other", async () => {
    const entryPoints = [join(pages.tarball.project, "main.js")];
    const { outputFiles, warnings } = await esbuild.build({ entryPoints, bundle: true, minify: true, write: false });
    expect(warnings).toEqual([]);
    expect(outputFiles[0].text.includes("@assemblyscript/loader (Apache-2.0)")).toBe(true);
    const { page, server } = await openPlain({ files: { "/main.js": outputFiles[0].text } });
    await expectSearch(page, "single");
    expect(server.requests).toEqual(["/index.html", "/main.js"]);
  });

  test("the lite network comes in place of the built-in one", async () => {
    const { page, server } = await openPlain({ isolated: false });
    const network = await page.evaluate(async () => (await window.createEngine({ network: "lite" })).networkInfo());
    expect(network.shape).toMatch(/256/);
    expect(server.requests.filter((path) => path.endsWith(".nnue"))).toEqual([`${DIST}/browser/tsubame-lite.nnue`]);
  });

  test("each URL can be overridden", async () => {
    const other = await serve({ headers: CORS }, join(pages.tarball.installed, "dist"));
    const { page, server } = await openPlain({ isolated: true });
    const options = {
      baseUrl: `${other.url}browser`,
      workerUrl: `${other.url}web/engine/worker.js`,
      wasmUrl: `${other.url}tsubame.wasm`,
      singleWasmUrl: `${other.url}tsubame-single.wasm`,
    };
    await expectSearch(page, "threaded", options);
    await expectSearch(page, "single", { ...options, build: "single" });
    expect(new Set(other.requests)).toEqual(
      new Set(["/web/engine/worker.js", "/tsubame.wasm", "/tsubame-single.wasm", "/browser/tsubame.nnue"]),
    );
    expect(server.requests).toEqual(["/index.html", "/main.js", `${DIST}/browser/index.js`]);
  });

  test("the built-in book comes once a search has a clock, and another book replaces it", async () => {
    const builtIn = `${DIST}/browser/book.db`;
    const files = { [builtIn]: ODD_BOOK, "/mine.db": ODD_BOOK.replace("1i1h", "9i9h") };
    const { page, server } = await openPlain({ files });
    const engine = await page.evaluateHandle(() => window.createEngine());
    const call = (method, argument) => engine.evaluate((e, [m, a]) => e[m](a), [method, argument]);
    const play = async () => (await call("search", { clock: { byoyomi: 200 } })).bestMove;
    await call("search", { depth: 2 });
    for (let attempt = 0; attempt < 2; attempt++) await expect(call("loadBook", "missing.db")).rejects.toThrow(/404/);
    expect(server.requests).not.toContain(builtIn);
    await expect.poll(play, { timeout: 60_000 }).toBe("1i1h");
    await call("loadBook", "mine.db");
    expect(await play()).toBe("9i9h");
    expect(server.requests.filter((path) => path === builtIn)).toHaveLength(1);
  });

  test("threads work when only the page has the isolation headers", async () => {
    const { url } = await serve({ files: { "/main.js": exposing(`${DIST}/browser/index.js`) } });
    const page = await open("about:blank");
    await page.route(url, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), ...ISOLATION_HEADERS } });
    });
    await page.goto(url);
    await expectSearch(page, "threaded");
  });

  test("under a strict Content-Security-Policy the bundled worker says what it needs", async () => {
    const headers = { "Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'" };
    const { page } = await openPlain({ isolated: true, headers, from: `${DIST}/bundler/index.js` });
    await expect(searchOn(page)).rejects.toThrow(/allow worker-src blob: or point baseUrl/);
    await expectSearch(page, "threaded", { baseUrl: `${DIST}/browser/` });
  });

  test("a search thread that cannot start fails createEngine", async () => {
    const path = `${DIST}/browser/worker.js`;
    const script = readFileSync(join(pages.tarball.project, path), "utf8");
    const files = { [path]: `if (self.name === "tsubame-search") throw new Error("no room");\n${script}` };
    const { page } = await openPlain({ isolated: true, files });
    await expect(searchOn(page)).rejects.toThrow(/no search thread could be started: .*no room/);
  });

  test("what goes wrong at the start is named", async () => {
    const closed = await serve();
    const { page } = await openPlain();
    const cases = [
      [{ workerUrl: "/missing.js" }, /missing\.js: the server answered 404/],
      [{ workerUrl: "/index.html" }, /index\.html, which must be Tsubame's worker script/],
      [{ singleWasmUrl: "/index.html" }, /cannot load tsubame-single\.wasm/],
      [{ network: "missing.nnue" }, /missing\.nnue: the server answered 404/],
      [{ network: `${closed.url}index.html` }, /does not allow this origin/],
      [{ build: "threaded" }, /needs a cross-origin isolated page/],
    ];
    for (const [options, message] of cases) await expect(searchOn(page, options)).rejects.toThrow(message);
    await page.evaluate(() => {
      const validate = WebAssembly.validate;
      const SIMD_PREFIX = 0xfd;
      WebAssembly.validate = (bytes) => !bytes.includes(SIMD_PREFIX) && validate(bytes);
    });
    await expect(searchOn(page)).rejects.toThrow(/needs WebAssembly with SIMD/);
  });
});
