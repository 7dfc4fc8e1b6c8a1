import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { createPool } from "../../src/library/node/index.ts";
import { MATE_IN_ONE, ODD_BOOK } from "./support.js";

let pool;
const workers = [];
const keep = (worker) => workers.push(worker);
beforeAll(async () => {
  process.on("worker", keep);
  pool = await createPool({ size: 2, maxQueue: 2, options: { USI_Hash: 1 } });
});
afterAll(() => (process.off("worker", keep), pool.terminate()));

/** Endless searches on both engines, once they have begun. */
async function occupy() {
  const controller = new AbortController();
  const begun = [vi.fn(), vi.fn()];
  const searches = begun.map((onProgress) => pool.search({ signal: controller.signal, onProgress }));
  const outcomes = Promise.allSettled(searches);
  await vi.waitFor(() => begun.forEach((onProgress) => expect(onProgress).toHaveBeenCalled()), { timeout: 60_000 });
  return { outcomes, release: () => controller.abort() };
}

test("the queue is bounded, and a signal takes a call out of it", async () => {
  const { outcomes, release } = await occupy();
  const controller = new AbortController();
  const [leaving, staying] = [
    pool.legalMoves("startpos", { signal: controller.signal }),
    pool.solveMate({ position: MATE_IN_ONE }),
  ];
  await expect(pool.status()).rejects.toMatchObject({ code: "queueFull" });
  controller.abort("gone");
  await expect(leaving).rejects.toBe("gone");
  expect(pool.stats).toMatchObject({ running: 2, waiting: 1 });
  release();
  expect((await staying).moves).toEqual(["G*5b"]);
  expect((await outcomes).map(({ status }) => status)).toEqual(["fulfilled", "fulfilled"]);
});

test("a misspelt signal is refused", () =>
  expect(pool.status("startpos", { singal: AbortSignal.abort() })).rejects.toThrow('no field "singal"'));

test("a dead engine fails only its own call, and its successor has the settings", async () => {
  await pool.loadBook(new TextEncoder().encode(ODD_BOOK));
  await expect(pool.setOptions({ Threads: 0 })).rejects.toMatchObject({ name: "InputError" });
  const { outcomes, release } = await occupy();
  await workers[0].terminate();
  release();
  expect((await outcomes).map(({ reason }) => reason?.code).sort()).toEqual(["workerDied", undefined]);
  const results = await Promise.all([1, 2, 3, 4].map(() => pool.search({ depth: 1 })));
  expect([results.map(({ bestMove }) => bestMove), pool.stats.replaced]).toEqual([Array(4).fill("1i1h"), 1]);
});

test("terminate rejects what runs, what waits and what comes later", async () => {
  const { outcomes } = await occupy();
  const waiting = pool.evaluate();
  pool.terminate();
  for (const call of [waiting, pool.evaluate()]) await expect(call).rejects.toThrow("terminated");
  expect((await outcomes).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
});

test.each([{ size: 0 }, { maxQueue: -1 }, { size: 1, sise: 2 }])("createPool refuses %j", (options) =>
  expect(createPool(options)).rejects.toMatchObject({ name: "InputError" }),
);
