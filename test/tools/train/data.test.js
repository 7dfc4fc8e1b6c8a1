import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { formatMove } from "../../../src/shogi/move.ts";
import { formatSfen } from "../../../src/shogi/sfen.ts";
import { loadCore } from "../../../src/node/platform.ts";
import { GameWriter, readGames } from "../../../src/tools/train/data/game-file.ts";
import { decodeRecord } from "../../../src/tools/train/data/psv.ts";
import { convert, dropDuplicates } from "../../../src/tools/train/data/rewrite.ts";
import { shuffle } from "../../../src/tools/train/data/shuffle.ts";
import { gatherStats } from "../../../src/tools/train/data/stats.ts";
import { indexData } from "../../../src/tools/train/trainer/runs.ts";
import { scratchFolder } from "../../support/process.js";
import { lacksSharedData, sharedPath } from "../../support/shared.js";
import { GAMES, withByte, written } from "./support.js";

const board = new Board(loadCore());
const bytes = readFileSync(GAMES);
const games = [...readGames(GAMES)];
const { positions } = gatherStats(board, [GAMES]);
const recordsOf = (path) => readFileSync(path).toString("hex").match(/.{80}/g);

async function made(tool, inputs, name, ...more) {
  const out = join(scratchFolder(), name);
  await tool({ board, inputs, out }, ...more);
  return out;
}

test("a game file of version 1 opens", () => {
  expect(gatherStats(board, [GAMES])).toMatchObject({
    games: 20,
    positions: 1452,
    results: { black: 14, white: 5, draw: 1 },
    inCheck: 129,
    meanCentipawns: 644,
  });
});

test("a file cut anywhere loses only its last game, and can be continued", () => {
  const path = join(scratchFolder(), "two.games");
  const writer = new GameWriter(path, { seed: 1 });
  writer.append(games[0]);
  const first = readFileSync(path).length;
  writer.append(games[1]);
  const whole = readFileSync(path);
  for (const length of [first, first + 1, first + 7, first + 8, first + 50, whole.length - 1]) {
    const cut = written(scratchFolder(), "cut.games", whole.subarray(0, length));
    expect(gatherStats(board, [cut])).toMatchObject({ games: 1, cutOffBytes: length - first });
    const again = new GameWriter(cut, { seed: 1 });
    again.append(games[1]);
    expect(readFileSync(cut).equals(whole)).toBe(true);
  }
  expect(() => new GameWriter(path, { seed: 2 })).toThrow(/was made with seed 1, not 2/);
});

const firstGameAt = 20 + bytes.readUInt32LE(12);
test.each([
  ["a newer version", withByte(bytes, 8, 2), /bad\.games has format version 2/],
  ["a damaged header", withByte(bytes, 25), /bad\.games: the header is damaged/],
  ["a damaged length", withByte(bytes, firstGameAt + 1), new RegExp(`game 1 at byte ${firstGameAt}: its length`)],
  ["a damaged move", withByte(bytes, bytes.length - 3), /bad\.games: game 20 at byte \d+: it is damaged/],
  ["text", Buffer.from("startpos\n"), /bad\.games is neither/],
  ["a damaged record", Buffer.alloc(80), /bad\.games: record 1 at byte 0/],
])("%s is named, and no output is left", async (_, contents, message) => {
  const folder = scratchFolder();
  const inputs = [written(folder, "bad.games", contents)];
  expect(() => gatherStats(board, inputs)).toThrow(message);
  await expect(shuffle({ board, inputs, out: join(folder, "out.psv") }, 1, 2 ** 20)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual(["bad.games"]);
});

test("a record has its score and result for the side to move", async () => {
  const out = join(scratchFolder(), "one.games");
  const writer = new GameWriter(out, {});
  writer.append({ sfen: board.setGame("startpos").sfen, moves: [0x1e3b, 0x0a15], scores: [50, -40], result: 1 });
  const records = recordsOf(await made(convert, [out], "one.psv")).map((hex) => decodeRecord(Buffer.from(hex, "hex")));
  expect(records.map(({ setup, score, move, result }) => [formatSfen(setup), score, formatMove(move), result])).toEqual(
    [
      [board.setGame("startpos").sfen, 50, "7g7f", 1],
      [board.setGame("startpos moves 7g7f").sfen, -40, "3c3d", -1],
    ],
  );
});

test("records become games and the same records again", async () => {
  const psv = await made(convert, [GAMES], "a.psv");
  const joined = await made(convert, [psv], "b.games");
  expect(gatherStats(board, [joined])).toMatchObject({ games: 20, positions });
  expect(recordsOf(await made(convert, [joined], "c.psv"))).toEqual(recordsOf(psv));
});

test.skipIf(lacksSharedData)("another program's records keep their positions and labels", async () => {
  const sample = sharedPath("training/sample.psv");
  const labelled = (path) => recordsOf(path).map((hex) => decodeRecord(Buffer.from(hex, "hex")));
  expect(labelled(sample)).toHaveLength(30);
  expect(labelled(await made(convert, [await made(convert, [sample], "a.games")], "b.psv"))).toEqual(labelled(sample));
});

test("a shuffle in little memory keeps every record, and its seed decides the order", async () => {
  const plain = recordsOf(await made(convert, [GAMES], "a.psv"));
  const shuffled = async (seed) => recordsOf(await made(shuffle, [GAMES], "b.psv", seed, 20_000));
  const mixed = await shuffled(1);
  expect(mixed.toSorted()).toEqual(plain.toSorted());
  const neighbours = mixed.filter((record, at) => plain.indexOf(mixed[at + 1]) === plain.indexOf(record) + 1);
  expect(neighbours.length).toBeLessThan(10);
  expect(await shuffled(1)).toEqual(mixed);
  expect(await shuffled(2)).not.toEqual(mixed);
  const wholeGames = [...readGames(await made(shuffle, [GAMES], "c.games", 1, 20_000))];
  expect(wholeGames).not.toEqual(games);
  expect(wholeGames).toEqual(expect.arrayContaining(games));
});

test("duplicates go, however many passes the memory needs", async () => {
  const plain = recordsOf(await made(convert, [GAMES], "a.psv"));
  const seen = new Set();
  const firsts = plain.filter((hex) => !seen.has(hex.slice(0, 64)) && seen.add(hex.slice(0, 64)));
  for (const memory of [2 ** 30, 100_000])
    expect(recordsOf(await made(dropDuplicates, [GAMES, GAMES], "b.psv", memory))).toEqual(firsts);
  const inGames = await made(dropDuplicates, [GAMES, GAMES], "c.games", 2 ** 30);
  expect(gatherStats(board, [inGames])).toMatchObject({ games: 40, positions: firsts.length });
});

test("the trainer holds out whole games, and can drop duplicates", () => {
  const runsOf = (list) => Array.from({ length: list.length }, (_, at) => list.at(at));
  const gamesOf = (list) => [...new Set(runsOf(list).map(({ file, number }) => `${file}:${number}`))];
  const { training, heldOut } = indexData(board, [GAMES, GAMES], 0.1, true);
  expect(gamesOf(heldOut)).toEqual(["0:10", "0:20"]);
  expect(gamesOf(training)).toHaveLength(18);
  expect(gamesOf(indexData(board, [GAMES, GAMES], 0.1, false).training)).toHaveLength(36);
});
