// A book at a URL.
import { afterAll, expect, onTestFinished, test } from "vitest";
import { shuffledStart, sortedBook } from "../../../bench/book/generate.ts";
import { serveRanges } from "../../../bench/book/range-server.ts";
import { createEngine } from "../../../src/library/node/index.ts";
import { fileOf, read, toYbb } from "../../support/books.js";

const ENTRIES = [...sortedBook(20_000)];
const TEXT = Buffer.from(ENTRIES.join(""));
const [KNOWN, OTHER, UNKNOWN] = [14_000, 30_000, 14_001].map(shuffledStart);

const notices = [];
const engine = await createEngine({ options: { USI_Hash: 1 }, onNotice: (text) => notices.push(text) });
afterAll(() => engine.terminate());

async function load(bytes, behaviour = "ranges") {
  const server = Object.assign(await serveRanges(fileOf(bytes)), { behaviour });
  onTestFinished(() => server.close());
  notices.length = 0;
  await engine.loadBook(server.url);
  return server;
}

const isFromBook = async (position, limits = { depth: 1 }) =>
  (await engine.search({ position, ...limits })).nodes === 0;

test.each([
  ["text", () => TEXT],
  ["binary", () => toYbb(read(TEXT))],
])("a sorted %s book is probed by ranges", async (_, bytesOf) => {
  const bytes = bytesOf();
  const server = await load(bytes);
  expect([(await engine.bookMoves(KNOWN)).length, await engine.bookMoves(UNKNOWN)]).toEqual([9, []]);
  expect(server.bytesSent).toBeLessThan(bytes.length / 4);
  expect([await isFromBook(KNOWN), notices]).toEqual([true, []]);
});

test("one that is not sorted, or whose server has no ranges, is downloaded", async () => {
  const entries = TEXT.toString()
    .split(/(?=^sfen)/m)
    .slice(6000, 8000);
  await load(entries.toReversed().join(""));
  expect([await isFromBook(KNOWN), notices]).toEqual([
    true,
    [expect.stringMatching(/whole, because it is not sorted/)],
  ]);
  await load(entries.join(""), "whole");
  expect([await isFromBook(KNOWN), notices]).toEqual([true, []]);
});

test("a silent server costs a notice, and the move is searched", async () => {
  const server = await load(TEXT);
  server.behaviour = "silent";
  expect(await isFromBook(OTHER, { clock: { byoyomi: 300 } })).toBe(false);
  expect(notices).toEqual(["book: it did not answer in time, so this move is searched"]);
});

test("a failing server costs a notice, and is then left alone", async () => {
  const server = await load(TEXT);
  server.behaviour = "failing";
  expect(await isFromBook(OTHER)).toBe(false);
  expect(notices).toEqual([expect.stringMatching(/answered 503. Playing without a book/)]);
  const { requests } = server;
  await expect(engine.bookMoves(KNOWN)).rejects.toThrow(/503/);
  expect([await isFromBook(KNOWN), server.requests - requests < 2]).toEqual([false, true]);
});
