// Whole leagues with real training, in which games are a few random moves and their results are dictated.
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { formatMove } from "../../../src/shogi/move.ts";
import { decodeNetwork } from "../../../src/wasm/network/own-file.ts";
import { pick, seededRandom } from "../../../src/base/random.ts";
import { readConfig } from "../../../src/tools/league/config.ts";
import { runLeague } from "../../../src/tools/league/league.ts";
import { loadCore, readBuiltInNetworkFile } from "../../../src/node/platform.ts";
import { configFile } from "./support.js";

const board = new Board(loadCore());
const table = new Board(board.core);
const builtIn = decodeNetwork(readBuiltInNetworkFile().bytes);
const STRENGTHS = { "generation 0": 0, "generation 1": 2, "generation 2": 1, "generation 3": 3, rival: 9 };

function smallConfig(changes = {}) {
  const train = { width: 64, epochs: 2, batchSize: 32 };
  const sizes = { play: { games: 30 }, gauntlet: { games: 20, poolGames: 2 } };
  return readConfig(configFile({ start: "handcrafted", generations: 3, train, ...sizes, ...changes }));
}

function pretendGame({ black, white, opening }) {
  const random = seededRandom(Number(table.setGame(opening).key % 2n ** 32n));
  const moves = Array.from({ length: 6 }, () => formatMove(table.push(pick(table.legalMoves(), random)).moves.at(-1)));
  const strengthOf = ({ name, options }) =>
    STRENGTHS[name === "learner" ? `generation ${/generation-(\d+)/.exec(options.EvalDir)?.[1] ?? 0}` : name];
  const winner = (strengthOf(black) - strengthOf(white) || random() - 0.5) > 0 ? "black" : "white";
  const numbers = moves.map(() => 1);
  const lists = { moves, scores: numbers, depths: numbers, times: numbers };
  return { black: black.name, white: white.name, winner, reason: "resignation", opening, ...lists };
}

/** A host that dies at its `fatalStep`th game or line of progress. */
function pretendHost(fatalStep = Infinity) {
  const jobs = [];
  const step = () => {
    if (--fatalStep === 0) throw new Error("killed");
  };
  async function run(job) {
    step();
    jobs.push(job);
    return pretendGame(job);
  }
  return { jobs, threads: 1, say: step, progress: step, withRunner: (work) => work({ concurrency: 1, run }) };
}

test("it promotes only winners, and plays and trains from the best", async () => {
  const config = smallConfig({ opponents: [{ name: "rival", command: "rival", depth: 3 }] });
  const host = pretendHost();
  const history = await runLeague(config, board, host);
  expect(history.map(({ parent, promoted }) => [parent, promoted])).toEqual([
    [0, true],
    [1, false],
    [1, true],
  ]);
  const names = (list) => list.map(({ name }) => name);
  expect(names(history[2].played)).toEqual(["generation 0", "generation 1", "rival"]);
  expect(names(history[2].gauntlet)).toEqual(["generation 1", "generation 0", "rival"]);
  expect(history[2].played[2].losses).toBeGreaterThan(20);
  expect(host.jobs.find(({ white }) => white.name === "rival").white.limits).toEqual({ depth: 3 });

  const file = (name) => join(config.folder, name);
  expect(readFileSync(file("best.nnue")).equals(readFileSync(file("generation-3/network.nnue")))).toBe(true);
  expect([1, 2, 3].filter((number) => existsSync(file(`generation-${number}/network.checkpoint`)))).toEqual([3]);
  expect(readFileSync(file("book.db"), "utf8")).toMatch(/^#YANEURAOU-DB2016 1.00\n(.*\n)*sfen lnsgkgsnl\/1r5b1/);
  expect(readFileSync(file("report.html"), "utf8")).toContain("The best is generation 3.");
});

test.each([
  ["the linear model", { train: { model: "linear", epochs: 1 } }, { model: "linear" }],
  ["the built-in network", { start: "default", train: { epochs: 1 } }, builtIn.shape],
])("it trains %s, and goes on from its checkpoint", async (_, changes, shape) => {
  const config = smallConfig({ generations: 2, ...changes });
  await runLeague(config, board, pretendHost());
  expect(decodeNetwork(readFileSync(join(config.folder, "generation-2", "network.nnue"))).shape).toMatchObject(shape);
});

test("killed again and again, and moved, it plays each game once and ends as if it had not been", async () => {
  const whole = smallConfig({ generations: 2 });
  const steady = pretendHost();
  await runLeague(whole, board, steady);

  const config = smallConfig({ generations: 2 });
  const jobs = [];
  let kills = 0;
  for (let isDone = false; !isDone;) {
    const host = pretendHost(16 + (kills % 2));
    try {
      isDone = Boolean(await runLeague(config, board, host));
    } catch (error) {
      expect(error.message).toBe("killed");
      if (++kills === 1) appendFileSync(join(config.folder, "generation-1", "play.jsonl"), '{"game":8,"bla');
      renameSync(config.folder, (config.folder += "x"));
    }
    jobs.push(...host.jobs);
  }
  expect(kills).toBeGreaterThan(10);
  expect(jobs.map(({ opening }) => opening)).toEqual(steady.jobs.map(({ opening }) => opening));
  for (const name of ["league.jsonl", "book.db", "generation-2/network.nnue", "generation-2/play.jsonl"])
    expect(readFileSync(join(config.folder, name)).equals(readFileSync(join(whole.folder, name))), name).toBe(true);
});

test("it refuses to go on with another start, changed games or a lost network", async () => {
  const config = smallConfig({ generations: 2 });
  await runLeague({ ...config, generations: 1 }, board, pretendHost());
  await expect(runLeague(config, board, pretendHost(5))).rejects.toThrow("killed");
  const resume = (changes) => runLeague({ ...config, ...changes }, board, pretendHost());
  await expect(resume({ start: "random" })).rejects.toThrow(/start was "handcrafted" and is now "random"/);
  await expect(resume({ play: { ...config.play, limits: { nodes: 7 } } })).rejects.toThrow(/nodes was 5000.*Restore/);
  rmSync(join(config.folder, "generation-1", "network.nnue"));
  await expect(resume()).rejects.toThrow(/cannot find the network/);
});
