import { expect, onTestFinished, test } from "vitest";
import { createEngine } from "../../src/library/node/index.ts";
import { talkTo } from "./support.js";

async function start(settings = {}) {
  const engine = await createEngine({ ...settings, options: { USI_Hash: 4, ...settings.options } });
  onTestFinished(() => engine.terminate());
  return engine;
}

test("raw USI takes several lines at once, and a removed listener hears nothing", async () => {
  const engine = await start();
  const usi = talkTo(engine);
  const heard = [];
  const listener = (line) => heard.push(line);
  engine.addMessageListener(listener);
  engine.postMessage("usi\r\nisready\n");
  const lines = await usi.until(/^readyok/);
  expect(lines).toContain("usiok");
  engine.removeMessageListener(listener);
  usi.send("isready");
  await usi.until(/^readyok/);
  expect(heard).toEqual(lines);
  expect(() => engine.postMessage(5)).toThrow(/must be a string/);
});

test("terminate rejects what is unfinished and what comes later", async () => {
  const engine = await start();
  const usi = talkTo(engine);
  usi.send("usi");
  const calls = [engine.search(), engine.evaluate()];
  engine.terminate();
  engine.terminate();
  usi.send("isready");
  for (const { reason } of await Promise.allSettled([...calls, engine.legalMoves()]))
    expect(reason.message).toBe("the engine was terminated");
  expect(usi.unread).toEqual([]);
});

test("a raw quit stops the running call and ends the engine", async () => {
  const engine = await start();
  const [running, waiting] = await Promise.allSettled([
    engine.search({ onProgress: () => engine.postMessage("quit") }),
    engine.search(),
  ]);
  expect(running.value.lines).toHaveLength(1);
  expect(waiting.reason.message).toMatch(/terminated/);
  await expect(engine.evaluate()).rejects.toThrow(/terminated/);
});

test("a hash table that does not fit shrinks, and every call still works", async () => {
  const notices = [];
  const options = { USI_Hash: 1024, Threads: 2 };
  const engine = await start({ maxMemoryMegabytes: 128, options, onNotice: (text) => notices.push(text) });
  expect(notices.join()).toMatch(/hash table of 1024 MB could not be allocated; using \d+ MB/);
  expect((await engine.search({ depth: 4 })).lines).toHaveLength(1);
  expect((await engine.perft({ depth: 2 })).nodes).toBe(900);
});

test("the least memory is enough to search, whatever Threads is then set to", async () => {
  const engine = await start({ maxMemoryMegabytes: 64 });
  // Refused if that leaves no room for a hash table.
  await Promise.allSettled([engine.setOptions({ Threads: 2 })]);
  expect((await engine.search({ depth: 4 })).lines).toHaveLength(1);
});

test.each([
  [{ threads: 2 }, /no field "threads"/],
  [{ build: "fast" }, /"threaded" or "single"/],
  [{ maxMemoryMegabytes: 1 }, /at least 64/],
  [{ options: { Threads: 0 } }, /Threads cannot be "0"/],
  [{ network: "missing.nnue" }, /missing\.nnue/],
])("createEngine refuses %j", async (options, message) => {
  await expect(createEngine(options)).rejects.toThrow(message);
});
