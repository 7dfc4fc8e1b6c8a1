import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { START_SFEN } from "../../../src/shogi/sfen.ts";
import { BIN, tsubame } from "../../support/process.js";
import { startSession } from "../../support/session.js";
import { configFile } from "./support.js";

const linesOf = (path) => (existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(1, -1) : []);

test("a league from random weights survives Ctrl-C and a kill, and leaves a network and a book that play", async () => {
  const path = configFile({
    start: "random",
    generations: 1,
    maxMoves: 120,
    options: { USI_Hash: 1 },
    play: { games: 20, depth: 1 },
    train: { width: 64, epochs: 2, batchSize: 64 },
    gauntlet: { games: 20 },
  });
  const file = (name) => join(dirname(path), "test.league", name);
  async function stopAt(name, signal) {
    const child = spawn(process.execPath, [BIN, "league", path, "--concurrency", "2"], { stdio: "ignore" });
    onTestFinished(() => void child.kill());
    const closed = once(child, "close");
    await vi.waitUntil(() => linesOf(file(name)).length >= 3, { timeout: 120_000, interval: 20 });
    child.kill(signal);
    return { ending: await closed, games: linesOf(file(name)) };
  }
  const play = await stopAt("generation-1/play.jsonl", "SIGINT");
  expect(play.ending).toEqual([130, null]);
  const gauntlet = await stopAt("generation-1/gauntlet.jsonl", "SIGKILL");
  const { status, stdout } = await tsubame(["league", path]);
  expect(stdout).toMatch(/generation 1 vs generation 0: .* (promoted|rejected)/);
  expect(status).toBe(0);

  for (const [name, { games: kept }] of Object.entries({ play, gauntlet })) {
    const lines = linesOf(file(`generation-1/${name}.jsonl`));
    expect(lines.slice(0, kept.length)).toEqual(kept);
    expect(lines.map((line) => JSON.parse(line).game).sort((a, b) => a - b)).toEqual([...Array(20).keys()]);
    expect(lines.join()).not.toContain('"detail"');
  }
  const loaded = await startSession().ask(
    `setoption name EvalDir value ${file("generation-1/network.nnue")}`,
    "isready",
  );
  expect(loaded.join()).toContain("loaded the Tsubame 64x2");
  const input = `setoption name BookFile value ${file("book.db")}\nposition startpos\ngo depth 1\n`;
  const entry = readFileSync(file("book.db"), "utf8").split(`sfen ${START_SFEN}\n`)[1].split("sfen")[0];
  const played = (await tsubame([], { input })).stdout;
  expect(entry).toContain(/bestmove (\S+)/.exec(played)[1]);
  expect(played).not.toMatch(/error|warning/);
});

test("with the style on, most wins against a weak opponent are declarations", async () => {
  const opponents = [{ name: "weak", options: { EvalDir: "handcrafted" }, nodes: 30 }];
  const sweep = { thresholds: [500], games: 6, opponent: "weak", nodes: 2000 };
  const path = configFile({ start: "handcrafted", generations: 0, opponents, sweep });
  const { stdout } = await tsubame(["league", path, "--concurrency", "1"]);
  expect(stdout).toMatch(/threshold 500: declarations [456], other wins 0/);
  expect(readFileSync(join(dirname(path), "test.league", "report.html"), "utf8")).toContain("<tr><td>500</td>");
});

test("a mistake in the config is one line, and nothing is started", async () => {
  const path = configFile({ generation: 3 });
  const { status, stderr } = await tsubame(["league", path]);
  expect(stderr).toMatch(/^.*test.json: there is no setting "generation": choose from .*\n$/);
  expect(status).not.toBe(0);
  expect(existsSync(join(dirname(path), "test.league"))).toBe(false);
});
