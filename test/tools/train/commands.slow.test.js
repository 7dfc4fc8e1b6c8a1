import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { findEnding } from "../../../src/wasm/ending.ts";
import { LocalSearch } from "../../../src/wasm/local-search.ts";
import { formatMove } from "../../../src/shogi/move.ts";
import { DEFAULT_RULES } from "../../../src/shogi/rules.ts";
import { loadCore, loadDefaultNetwork } from "../../../src/node/platform.ts";
import { readGames } from "../../../src/tools/train/data/game-file.ts";
import { decodeRecord } from "../../../src/tools/train/data/psv.ts";
import { readBuiltInNetworkFile } from "../../../src/node/platform.ts";
import { decodeNetwork } from "../../../src/wasm/network/own-file.ts";
import { decodeCheckpoint } from "../../../src/tools/train/trainer/checkpoint.ts";
import { train } from "../../../src/tools/train/trainer/train.ts";
import { scratchFolder, tsubame } from "../../support/process.js";
import { GAMES, HANDCRAFTED, withByte, written, zippedFixture } from "./support.js";

const core = loadCore();
const board = new Board(core);
const same = (a, b) => readFileSync(a).equals(readFileSync(b));

async function succeed(...args) {
  const result = await tsubame(args.map(String));
  expect(result.status, result.stderr).toBe(0);
  return result;
}

test("selfplay gives the same file on any number of cores, and after being cut off", async () => {
  const folder = scratchFolder();
  const openings = written(folder, "openings.txt", "startpos moves 7g7f 3c3d\r\n");
  const flags = [
    "--games",
    6,
    "--nodes",
    100,
    "--seed",
    5,
    "--resign",
    0,
    "--handicap-rate",
    0.4,
    "--openings",
    openings,
  ];
  const one = join(folder, "one.games");
  await succeed("selfplay", ...flags, "--out", one, "--concurrency", 1);
  const cut = written(folder, "cut.games", readFileSync(one).subarray(0, 900));
  expect((await succeed("selfplay", ...flags, "--out", cut, "--concurrency", 3)).stdout).toMatch(
    /holds 6 games, [3-6] of them new/,
  );
  expect(same(cut, one)).toBe(true);

  const games = [...readGames(one)];
  expect(new Set(games.map(({ sfen }) => sfen.split(" ")[1]))).toEqual(new Set(["b", "w"]));
  for (const { sfen, moves, result } of games) {
    const ending = findEnding(board.setGame({ sfen, moves: moves.map(formatMove) }), DEFAULT_RULES);
    if (sfen.includes(" b ")) expect(moves.slice(0, 2).map(formatMove)).toEqual(["7g7f", "3c3d"]);
    const winner = ending ? ending.winner : board.enteringKingWin("CSARule27") && board.side;
    expect(result).toBe([1, -1][winner] ?? 0);
  }
  expect(JSON.parse((await succeed("data", "stats", one, "--json")).stdout).games).toBe(6);
  expect((await tsubame(["selfplay", ...flags, "--out", one, "--seed", 6].map(String))).stderr).toMatch(
    /seed 5, not 6/,
  );
  expect(same(cut, one)).toBe(true);
});

test("relabelling gives static values, or a search's on any number of cores", async () => {
  const [plain, one, two] = ["plain.psv", "one.psv", "two.psv"].map((name) => join(scratchFolder(), name));
  await succeed("data", "relabel", GAMES, "--out", plain);
  const search = new LocalSearch(core, 1, loadDefaultNetwork(core));
  const records = readFileSync(plain);
  expect(records.length).toBeGreaterThan(40_000);
  for (let at = 0; at < records.length; at += 40) {
    const { setup, score } = decodeRecord(records.subarray(at, at + 40));
    expect(score).toBe(search.evaluate(board.setSetup(setup)));
  }
  await succeed("data", "relabel", plain, "--out", one, "--nodes", 50, "--concurrency", 1);
  await succeed("data", "relabel", plain, "--out", two, "--nodes", 50, "--concurrency", 2);
  expect([same(one, two), same(one, plain)]).toEqual([true, false]);
});

test.each([
  ["stored games", { data: [GAMES], dropsDuplicates: true }],
  ["a teacher", { teacher: HANDCRAFTED, epochSize: 3000, passes: 2 }],
])("training from %s resumes exactly, on any number of threads", async (_, source) => {
  const [straight, resumed] = ["a.nnue", "b.nnue"].map((name) => join(scratchFolder(), name));
  const options = { ...source, width: 64, kingBuckets: 3, batchSize: 256, epochs: 3 };
  const history = await train({ ...options, out: straight, threads: 1 });
  expect(history[2].trainingLoss).toBeLessThan(history[0].trainingLoss);
  const onEpoch = () => {
    throw new Error("killed");
  };
  await expect(train({ ...options, out: resumed, threads: 2, onEpoch })).rejects.toThrow("killed");
  expect(await train({ ...options, out: resumed, threads: 3 })).toEqual(history);
  expect([same(resumed, straight), same(`${resumed}.checkpoint`, `${straight}.checkpoint`)]).toEqual([true, true]);
  await expect(train({ ...options, out: resumed, rate: 0.1 })).rejects.toThrow(/rate 0.001, not 0.1/);
});

test("the engine plays with a linear model trained on records, and with its fine-tuned successor", async () => {
  const [psv, first, second] = ["data.psv", "first.nnue", "second.nnue"].map((name) => join(scratchFolder(), name));
  await succeed("data", "convert", GAMES, "--out", psv);
  const flags = ["--data", psv, "--epochs", 2, "--batch-size", 64, "--threads", 1];
  expect((await succeed("train", ...flags, "--model", "linear", "--out", first)).stdout).toMatch(
    /^epoch 2: training loss/m,
  );
  expect(readFileSync(`${first}.loss.svg`, "utf8")).toMatch(/<svg.*validation/s);
  await succeed("train", ...flags, "--init", first, "--schedule", "plateau", "--out", second);
  const { stdout } = await tsubame([], {
    input: `setoption name EvalDir value ${second}\nposition startpos\ngo depth 3\n`,
  });
  expect(stdout).toMatch(/loaded the Tsubame linear network.*bestmove [1-9]/s);
});

test("a network's own tactical term goes on through its successors and their checkpoints", async () => {
  const [first, second] = ["first.nnue", "second.nnue"].map((name) => join(scratchFolder(), name));
  const flags = [
    "--data",
    GAMES,
    "--with-tactics",
    "--epochs",
    1,
    "--epoch-size",
    256,
    "--batch-size",
    64,
    "--threads",
    1,
  ];
  await succeed("train", ...flags, "--init", "builtin", "--out", first);
  await succeed("train", ...flags, "--init", `${first}.checkpoint`, "--out", second);
  const termOf = (bytes) => Buffer.from(decodeNetwork(bytes).tactics);
  expect(termOf(readFileSync(second)).equals(termOf(readBuiltInNetworkFile().bytes))).toBe(true);
});

test("a student takes over the term of its only teacher", async () => {
  const termAfter = async (changes) => {
    const out = join(scratchFolder(), "student.nnue");
    const teacher = { evalDir: "", fvScale: 16 };
    await train({ out, teacher, epochs: 1, epochSize: 256, batchSize: 64, threads: 1, ...changes });
    return decodeNetwork(readFileSync(out)).tactics;
  };
  const teachers = decodeNetwork(readBuiltInNetworkFile().bytes).tactics;
  expect(Buffer.from(await termAfter({ width: 64 })).equals(Buffer.from(teachers))).toBe(true);
  expect(await termAfter({ width: 64, coTeachers: [HANDCRAFTED] })).toBeUndefined();
  expect(await termAfter({ model: "linear" })).toBeUndefined();
});

test("a checkpoint of version 2 opens with its tactical term", () => {
  const { state, tactics } = decodeCheckpoint("c", zippedFixture("v2.checkpoint"));
  expect(state.every((value) => value === 0.25)).toBe(true);
  expect(tactics.every((weight, index) => weight === (index % 33) - 16)).toBe(true);
});

test("a checkpoint of version 1 opens, and a bad one is named", () => {
  const bytes = zippedFixture("v1.checkpoint");
  const { shape, history, state } = decodeCheckpoint("c", bytes);
  expect([shape.model, history.length, state.some((value) => value !== 0)]).toEqual(["linear", 1, true]);
  expect(() => decodeCheckpoint("c", withByte(bytes, 8, 3))).toThrow(/checkpoint c: it has format version 3/);
  expect(() => decodeCheckpoint("c", withByte(bytes, 30))).toThrow(/checkpoint c: .*bytes 24 to/);
  expect(() => decodeCheckpoint("c", withByte(bytes, 9000))).toThrow(/checkpoint c: it is damaged/);
  expect(() => decodeCheckpoint("c", bytes.subarray(0, 9000))).toThrow(/cut off at byte 9000/);
});

test("a run that cannot work is refused, and no file of the user's is replaced", async () => {
  const folder = scratchFolder();
  const out = join(folder, "n.nnue");
  const copy = written(folder, "copy.games", readFileSync(GAMES));
  const badRecords = written(folder, "bad.psv", Buffer.alloc(40_000));
  for (const [options, message] of [
    [{ out }, /nothing to learn from/],
    [{ out, data: [GAMES], coTeachers: [HANDCRAFTED] }, /co-teacher joins a teacher/],
    [{ out, data: [GAMES], width: 100 }, /multiple of 64/],
    [{ out, data: [GAMES], holdOut: 0.01 }, /too few games/],
    [{ out, data: [GAMES], init: GAMES }, /neither a checkpoint nor/],
    [{ out, data: [badRecords], width: 64, threads: 2 }, /bad\.psv: record \d+ at byte/],
    [{ out: join(folder, "absent", "n.nnue"), data: [GAMES] }, /cannot write/],
    [{ out: copy, data: [copy] }, /exists and is not/],
  ])
    await expect(train(options)).rejects.toThrow(message);
  expect(same(copy, GAMES)).toBe(true);
});
