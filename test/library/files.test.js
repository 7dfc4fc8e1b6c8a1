import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createEngine } from "../../src/library/node/index.ts";
import { serveFolder } from "../support/chromium.js";
import { scratchFolder } from "../support/process.js";
import { randomSfnn, saveSfnn } from "../support/sfnn-file.js";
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

describe("an SFNN with its companions", () => {
  const net = randomSfnn("ka2", 64, 8, 32, { stacks: 8 });
  const options = new TextEncoder().encode("FV_SCALE 24");
  async function served(files) {
    const server = await serveFolder(scratchFolder(), { files });
    onTestFinished(() => server.close());
    return server.url;
  }
  const site = () =>
    served({ "/n/nn.bin": net.bytes, "/n/progress.bin": net.progressBytes, "/n/eval_options.txt": options });
  const LOADED = { shape: "SFNN_ka2_64_8_32_progress8", fvScale: 24, isScaleStated: true };

  test.each([
    ["a folder", () => saveSfnn(net, options)],
    ["a folder's URL", async () => `${await site()}n/`],
    ["the URL of nn.bin", async () => `${await site()}n/nn.bin?v=2`],
    ["bytes", () => ({ network: net.bytes, progress: net.progressBytes, evalOptions: options })],
    [
      "a mixture",
      async () => ({ network: saved(net.bytes), progress: `${await site()}n/progress.bin`, evalOptions: options }),
    ],
  ])("can be %s", async (_name, spell) => {
    await engine.setOptions({ EvalDir: "" });
    await engine.loadNetwork(await spell());
    expect(await engine.networkInfo()).toEqual(LOADED);
  });

  test("needs no eval_options.txt, but does need its progress.bin", async () => {
    await engine.loadNetwork(await served({ "/nn.bin": net.bytes, "/progress.bin": net.progressBytes }));
    for (const source of [net.bytes, await served({ "/nn.bin": net.bytes, "/progress.bin": "<!DOCTYPE html>" })])
      await expect(engine.loadNetwork(source)).rejects.toThrow(/needs the progress\.bin/);
    await expect(engine.loadNetwork({ network: net.bytes, progres: net.progressBytes })).rejects.toThrow(
      /no field "progres"/,
    );
    expect(await engine.networkInfo()).toEqual({ ...LOADED, fvScale: 16, isScaleStated: false });
  });
});
