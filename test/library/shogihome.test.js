// A host that takes the steps of ShogiHome's ABI, in Node.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Position } from "tsshogi";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../support/process.js";
import { ODD_BOOK, talkTo } from "./support.js";

const FOLDER = join(ROOT, "dist", "browser");
const manifest = JSON.parse(readFileSync(join(FOLDER, "engine.json"), "utf8"));

async function launch() {
  const moduleUrl = pathToFileURL(join(FOLDER, manifest.module));
  const { default: factory } = await import(moduleUrl.href);
  const engine = await factory({ printErr: expect.unreachable, locateFile: (name) => new URL(name, moduleUrl).href });
  onTestFinished(() => engine.terminate());
  const usi = talkTo(engine);
  usi.send("usi", "isready");
  return { engine, usi, handshake: await usi.until(/^readyok/) };
}

test("the folder meets the ABI and stays under 8 MiB", () => {
  expect(manifest.abi).toBe("shogihome-wasm-engine/1");
  expect(existsSync(join(FOLDER, manifest.module.replace(/\.js$/, ".wasm")))).toBe(true);
  expect(manifest.presets.map(({ id }) => id)).toEqual([
    "tsubame",
    ...[0, 5, 10, 15].map((level) => `tsubame-level-${level}`),
  ]);
  const bytes = readdirSync(FOLDER).reduce((sum, name) => sum + statSync(join(FOLDER, name)).size, 0);
  expect(bytes).toBeLessThan(8 * 2 ** 20);
});

test("the engine declares what the manifest says, and takes every preset", async () => {
  const { usi, handshake } = await launch();
  expect(handshake.slice(0, 2)).toEqual([`id name ${manifest.name}`, `id author ${manifest.author}`]);
  expect(handshake.join()).not.toContain("error");
  for (const option of manifest.options)
    expect(handshake.join("\n")).toContain(`option name ${option.name} type ${option.type} default ${option.default}`);
  for (const { values } of manifest.presets)
    for (const [name, value] of Object.entries(values)) usi.send(`setoption name ${name} value ${value}`);
  usi.send(`setoption name USI_Hash value ${manifest.options.find(({ name }) => name === "USI_Hash").max}`, "isready");
  expect(await usi.until(/^readyok/)).toEqual(["readyok"]);
});

test("it plays a legal move, and stop ends a long search", async () => {
  const { usi } = await launch();
  usi.send("usinewgame", "position startpos moves 1i1h", "go btime 600000000 wtime 600000000 byoyomi 300000");
  await usi.until(/^info depth/);
  usi.send("stop");
  const position = new Position();
  for (const move of ["1i1h", (await usi.until(/^bestmove/)).at(-1).split(" ")[1]])
    expect(position.doMove(position.createMoveByUSI(move))).toBe(true);
});

test("an option can name a data file", async () => {
  const { engine, usi } = await launch();
  engine.FS.mkdirTree("/book");
  engine.FS.writeFile("/book/odd.db", new TextEncoder().encode(ODD_BOOK));
  usi.send("setoption name BookFile value /book/odd.db", "position startpos", "go byoyomi 100");
  expect((await usi.until(/^bestmove/)).at(-1)).toBe("bestmove 1i1h");
});

test.each([
  ["quit", (engine) => engine.postMessage("quit")],
  ["terminate", (engine) => engine.terminate()],
])("it prints nothing after %s", async (_name, end) => {
  const { engine, usi } = await launch();
  usi.send("position startpos", "go infinite");
  await usi.until(/^info depth/);
  end(engine);
  usi.unread.length = 0;
  usi.send("isready");
  await sleep(100);
  expect(usi.unread).toEqual([]);
});
