import { expect, test } from "vitest";
import { loadCore } from "../../src/node/platform.ts";
import { HashTable } from "../../src/wasm/hash-table.ts";
import { startSession } from "../support/session.js";

test("the part in use grows with the searches, up to the whole table, and shrinks only when it is cleared", () => {
  const table = new HashTable(loadCore(), 12);
  const megabytesFor = (nodes) => table.beginSearch(nodes).bytes / 2 ** 20;
  expect([0, 1000, 200_000, 1000, 500_000, 600_000, 1].map(megabytesFor)).toEqual([2, 2, 4, 4, 8, 12, 12]);
  table.clear();
  expect([1000, undefined].map(megabytesFor)).toEqual([2, 12]);
  table.dispose();
});

test("hashfull is a share of the whole table, however little of it a search uses", async () => {
  const { think, send } = startSession();
  const hashfullWith = async (megabytes) => {
    send(`setoption name USI_Hash value ${megabytes}`);
    const { infos } = await think("isready", "usinewgame", "position startpos", "go nodes 60000");
    return Number(/hashfull (\d+)/.exec(infos.at(-1))[1]);
  };
  const small = await hashfullWith(2);
  expect(small).toBeGreaterThan(50);
  expect(await hashfullWith(16)).toBe(Math.floor(small / 8));
});
