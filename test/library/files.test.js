import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createEngine } from "../../src/library/node/index.ts";
import { serveFolder } from "../support/chromium.js";
import { scratchFolder } from "../support/process.js";
import { randomNetwork } from "../support/yaneuraou-file.js";
import { MIDDLE_GAME, ODD_BOOK } from "./support.js";

const NETWORK = randomNetwork("K+P", 256, 32, 32).bytes;
const BOOK = new TextEncoder().encode(ODD_BOOK);

function saved(bytes) {
  const path = join(scratchFolder(), "my file");
  writeFileSync(path, bytes);
  return path;
}

const SPELLINGS = Object.entries({
  "an ArrayBuffer": (bytes) => Uint8Array.from(bytes).buffer,
  "part of a buffer": (bytes) => Buffer.concat([Buffer.alloc(3), bytes]).subarray(3),
  "a path": saved,
  "a file URL": (bytes) => pathToFileURL(saved(bytes)),
  async "an http URL"(bytes) {
    const server = await serveFolder(scratchFolder(), { files: { "/file": bytes } });
    onTestFinished(() => server.close());
    return `${server.url}file`;
  },
});

let engine;
let givenValue;
const firstMove = async () => (await engine.search({ depth: 4 })).bestMove;

beforeAll(async () => {
  engine = await createEngine({ network: NETWORK, book: BOOK, options: { USI_Hash: 4 } });
  givenValue = await engine.evaluate(MIDDLE_GAME);
});
afterAll(() => engine.terminate());

test("a file that cannot be loaded is refused each time, and the one before it stays", async () => {
  const junk = saved(Uint8Array.of(0, 1, 2, 3, 4));
  for (const source of [junk, junk, new Uint8Array(0), "file://elsewhere/file"]) {
    await expect(engine.loadNetwork(source)).rejects.toMatchObject({ name: "InputError" });
    await expect(engine.loadBook(source)).rejects.toMatchObject({ name: "InputError" });
  }
  expect([await engine.evaluate(MIDDLE_GAME), await firstMove()]).toEqual([givenValue, "1i1h"]);
});

test.each(SPELLINGS)("a network and a book can be %s", async (_name, spell) => {
  await engine.setOptions({ EvalDir: "", BookFile: "no_book" });
  expect(await engine.evaluate(MIDDLE_GAME)).not.toBe(givenValue);
  expect(await firstMove()).not.toBe("1i1h");
  await engine.loadNetwork(await spell(NETWORK));
  await engine.loadBook(await spell(BOOK));
  expect([await engine.evaluate(MIDDLE_GAME), await firstMove()]).toEqual([givenValue, "1i1h"]);
});
