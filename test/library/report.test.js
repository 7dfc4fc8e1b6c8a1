import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createEngine } from "../../src/library/node/index.ts";
import { LOST_BISHOP, MISSED_MATE, PLAYER } from "../review/club-games.js";
import { scratchFolder, tsubame } from "../support/process.js";

const engine = await createEngine({ options: { Strength: 0 } });
afterAll(() => engine.terminate());

test("a report is what report --json prints", async () => {
  const folder = scratchFolder();
  const files = [LOST_BISHOP, MISSED_MATE].map((text, index) => {
    writeFileSync(join(folder, `${index}.kifu`), text);
    return new File([text], `${index}.kifu`);
  });
  const args = ["report", "0.kifu", "1.kifu", "--json", "--nodes", "2000", "--cache", "cache"];
  const { stdout } = await tsubame(args, { cwd: folder });
  expect(await engine.reportOnPlayer(files, { nodes: 2000 })).toEqual(JSON.parse(stdout));
});

test("it names what it cannot read, makes problems, and with a cache searches only new games", async () => {
  const [cache, written, seen] = [new Map(), [], []];
  const options = {
    player: PLAYER,
    nodes: 2000,
    problems: true,
    cache: { get: async (key) => cache.get(key), set: (key, value) => (written.push(key), cache.set(key, value)) },
  };
  await engine.reportOnPlayer([LOST_BISHOP], options);
  written.length = 0;
  const onProgress = ({ done, total }) => seen.push(`${done}/${total}`);
  const records = [LOST_BISHOP, "hello", MISSED_MATE, LOST_BISHOP];
  const { problems, leftOut } = await engine.reportOnPlayer(records, { ...options, onProgress });
  expect(problems.map(({ kind, source }) => `${kind} in ${source}`)).toEqual(["move in record 1", "mate in record 3"]);
  expect(leftOut).toEqual({ others: 0, repeats: 1, unreadable: [expect.stringMatching(/^record 2: line 1/)] });
  expect(seen).toEqual(["0/2", "1/2", "2/2"]);
  expect([...new Set(written)]).toEqual([expect.stringContaining("9i9h")]);
});

test.each([
  [LOST_BISHOP, {}, /records must be a list/],
  [[], {}, /no game/],
  [[LOST_BISHOP], { player: "nobody" }, /no game was played by "nobody"/],
  [[LOST_BISHOP], { cache: {} }, /cache must be/],
  [[LOST_BISHOP], { depth: 1 }, /no field "depth"/],
])("bad input is refused: %#", (records, options, message) =>
  expect(engine.reportOnPlayer(records, options)).rejects.toThrow(message),
);

test("a signal ends it", async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort("enough") };
  await expect(engine.reportOnPlayer([LOST_BISHOP], options)).rejects.toBe("enough");
});
