// Hosts that take the steps of lishogi and of ShogiHome, in Chromium.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacksChromium } from "../support/chromium.js";
import { DIST, SEARCH, talkOn, usePages } from "./pages.js";
import { MIDDLE_GAME } from "./support.js";

/** White gave two pieces and has 17 points: enough only under the handicap rule. */
const HANDICAP_DECLARATION = "4K4/9/9/9/9/9/+p+p+p+p+p+p+p+p+p/g8/4k4 w RB3G4S4N4L2P7p 1";

describe.skipIf(lacksChromium)("the adapters", () => {
  const pages = usePages();

  // It passes what it has cached, which for a returning visitor is another engine's wasm.
  test.each(["yaneuraou.k-p.wasm", "tsubame-single.wasm", undefined])(
    "lishogi's steps work in its own memory, with %s as wasmBinary",
    async (cached) => {
      const folder = `${DIST}/browser/`;
      const { page } = await pages.openPlain({ isolated: true });
      await page.addScriptTag({ url: `${folder}yaneuraou.k-p.js` });
      const start = async ([folder, cached]) => {
        window.memory = new WebAssembly.Memory({ shared: true, initial: 2048, maximum: 4096 });
        return window.YaneuraOu_K_P({
          wasmBinary: cached && (await (await fetch(folder + cached)).arrayBuffer()),
          locateFile: (name) => folder + name,
          wasmMemory: window.memory,
        });
      };
      const usi = await talkOn(page, start, [folder, cached]);
      usi.send("usi");
      expect((await usi.until(/^usiok/)).join("\n")).toMatch(
        /^id name YaneuraOu-compatible Tsubame [^]*Threads type spin default 1 [^]*MultiPV type spin default 1 /,
      );
      const settings = { EnteringKingRule: "CSARule27H", USI_Hash: 160, Threads: 2, MultiPV: 2 };
      usi.send(...Object.entries(settings).map(([name, value]) => `setoption name ${name} value ${value}`));
      usi.send("usinewgame", "isready");
      expect(await usi.until(/^readyok/)).toEqual(["readyok"]);
      expect(await page.evaluate(() => window.memory.buffer.byteLength)).toBeGreaterThan(160 * 2 ** 20);
      for (const go of ["go movetime 90000", "go depth 245"]) {
        usi.send(`position sfen ${MIDDLE_GAME} moves 6f7g`, go);
        const lines = (await usi.until(/^info depth 6 .*multipv 2/)).slice(-2);
        lines.forEach((line, index) =>
          expect(line).toMatch(new RegExp(`multipv ${index + 1} score \\w+ -?\\d+ nodes \\d+ .*time \\d+ pv \\S`)),
        );
        usi.send("stop");
        await usi.until(/^bestmove/);
      }
      usi.send(`position sfen ${HANDICAP_DECLARATION}`, "go depth 1");
      expect((await usi.until(/^bestmove/)).at(-1)).toBe("bestmove win");
      usi.send("setoption name EnteringKingRule value NoEnteringKing", "go depth 1");
      expect((await usi.until(/^bestmove/)).at(-1)).toMatch(/^bestmove \S\S\d/);
    },
  );

  test("ShogiHome's steps work in a worker, without isolation or polling", async () => {
    const { module } = JSON.parse(readFileSync(join(pages.tarball.installed, "dist/browser/engine.json"), "utf8"));
    const host = `const url = new URL("${DIST}/browser/${module}", location.href);
      const starting = import(url.href).then(async ({ default: factory }) => {
        const engine = await factory({ printErr: postMessage, locateFile: (name) => new URL(name, url).href });
        engine.addMessageListener((line) => postMessage(line));
        return engine;
      });
      onmessage = async ({ data }) => (await starting).postMessage(data);`;
    const { page } = await pages.openPlain({ files: { "/host.js": host } });
    const requested = [];
    page.on("request", (request) => requested.push(request.url()));
    const usi = await talkOn(page, () => {
      const worker = new Worker("/host.js", { type: "module" });
      return {
        postMessage: (line) => worker.postMessage(line),
        addMessageListener: (listener) => (worker.onmessage = ({ data }) => listener(data)),
      };
    });
    usi.send("usi", "setoption name USI_Hash value 16", "isready");
    usi.send(`position sfen ${SEARCH.position}`, `go depth ${SEARCH.depth}`);
    expect((await usi.until(/^bestmove/)).at(-2)).toContain(` nodes ${pages.expected.nodes} `);
    // Its service worker keeps whatever matches this, by URL.
    const [kept] = requested.filter((url) => /\/engines\/[^?]+\.nnue$/.test(url));
    const network = readFileSync(join(pages.tarball.installed, "dist/browser/tsubame.nnue"));
    expect(kept).toContain(createHash("sha256").update(network).digest("hex").slice(0, 16));
    usi.send("go infinite");
    await usi.until(/^info depth 9/);
    usi.send("stop");
    await usi.until(/^bestmove/);
  });
});
