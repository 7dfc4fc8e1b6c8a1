import { execFileSync, spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readRecords } from "../../../src/records/read-record.ts";
import { readJournal } from "../../../src/tools/kit/journal.ts";
import { MATCH_FILE } from "../../../src/tools/match/match-file.ts";
import { ownCommand } from "../../../src/tools/arena/own-engine.ts";
import { BIN, ROOT, run, scratchFolder, tsubame } from "../../support/process.js";
import { fakeCommand, fixture } from "../arena/support.js";

const OPENINGS = ["--openings", fixture("openings.txt")];
const PATIENCE = { timeout: 120_000, interval: 100 };
const engines = (...commands) => commands.flatMap((command) => ["--engine", command]);
const fakes = (...behaviours) => engines(...behaviours.map(fakeCommand));
const words = (text) => text.split(" ");
const lastJson = ({ lines }) => JSON.parse(lines.at(-1));

function isRunning(pid) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" });
  return new RegExp(`^\\s*${pid} +[^Z ]`, "m").test(rows);
}

describe("match", () => {
  test("at fixed nodes gives the same games whatever the concurrency or the breaks, and exports them", async () => {
    const cwd = scratchFolder();
    const common = ["match", ...engines(ownCommand(), ownCommand()), ...OPENINGS, "--json"];
    const play = (flags) => tsubame([...common, ...words(`--nodes 3000 --nodes 2:50 ${flags}`)], { cwd });
    const gamesOf = (name) =>
      readJournal(join(cwd, name), MATCH_FILE)
        .entries.map((game) => ({ ...game, times: [] }))
        .sort((a, b) => a.game - b.game);

    const whole = lastJson(await play("--games 6 --concurrency 1 --out whole.jsonl"));
    expect(whole.wins + whole.draws + whole.losses).toBe(6);
    expect(whole.wins).toBeGreaterThan(whole.losses);
    expect(whole.engines.map(({ faults }) => faults)).toEqual([{}, {}]);
    await play("--games 3 --concurrency 2 --out parts.jsonl");
    const rest = await play("--games 6 --concurrency 2 --out parts.jsonl");
    expect(rest.lines).toHaveLength(4);
    expect(lastJson(rest)).toEqual(whole);
    expect(gamesOf("parts.jsonl")).toEqual(gamesOf("whole.jsonl"));

    const pooled = await tsubame(words("match report whole.jsonl parts.jsonl --json"), { cwd });
    expect(lastJson(pooled)).toMatchObject({ ...whole, duplicates: 6 });

    await tsubame(words("match export whole.jsonl --to games"), { cwd });
    const records = readdirSync(join(cwd, "games")).map((name) => readRecords(readFileSync(join(cwd, "games", name))));
    expect(records.map(([{ line }]) => line.moves)).toEqual(
      gamesOf("whole.jsonl").map(({ opening, moves }) => [...opening.moves, ...moves]),
    );
    writeFileSync(join(cwd, "games", "whole-00000.kif"), "my notes");
    expect((await tsubame(words("match export whole.jsonl --to games"), { cwd })).stderr).toContain("other contents");
  });

  test("a round robin shows a table and each engine's faults", async () => {
    const { stdout } = await tsubame([
      "match",
      ...fakes("illegal", "shuffle", "crash"),
      ...words("--games 2 --depth 1"),
    ]);
    expect(stdout).toMatch(/^1\. shuffle +\+4 =0 -0/m);
    expect(stdout).toContain("Faults of illegal: illegal move 3\nFaults of crash: crash 3");
  });

  test("an SPRT ends it, and may have a negative bound", async () => {
    const flags = words("--sprt -100,100 --nodes 1 --concurrency 1 --json");
    const result = lastJson(await tsubame(["match", ...fakes("resign", "shuffle"), ...flags]));
    expect(result).toMatchObject({ losses: 12, sprt: { elo0: -100, accepted: "H0" } });
  });

  test.skipIf(process.platform === "win32").each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("%s leaves no process, and records no unfinished game", async (signal, status) => {
    const cwd = scratchFolder();
    const log = join(cwd, "log");
    const heard = () => (existsSync(log) ? readFileSync(log, "utf8") : "");
    const args = [
      BIN,
      "match",
      ...fakes("shuffle", "stubborn"),
      ...words("--nodes 1 --timeout 10m --concurrency 2 --out m"),
    ];
    const child = spawn(process.execPath, args, { cwd, env: { ...process.env, FAKE_LOG: log }, stdio: "ignore" });
    onTestFinished(() => void child.kill());
    const exited = new Promise((resolve) => child.on("exit", resolve));
    await vi.waitFor(() => expect(heard().match(/stuck/g)).toHaveLength(2), PATIENCE);
    const pids = [...heard().matchAll(/pid (\d+)/g)].map((match) => match[1]);
    expect(pids.filter(isRunning)).toHaveLength(6);
    child.kill(signal);
    expect(await exited).toBe(status);
    await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), { timeout: 20_000, interval: 100 });
    expect(readJournal(join(cwd, "m"), MATCH_FILE).entries).toEqual([]);
  });

  test.each([
    ["--games 2", "engine 1: it has no limit"],
    ["--nodes 3:100", "there is no engine 3"],
    ["--nodes 1 --option Threads", "NAME=VALUE"],
    ["--nodes 1 --sprt 30,0", "two rising Elo values"],
    ["--byoyomi 1s --increment 1s", "not both"],
    ["--nodes 1 --openings missing.txt", "cannot read missing.txt"],
  ])("names the mistake in %s", async (flags, message) => {
    const { status, stderr } = await tsubame(["match", ...fakes("shuffle", "shuffle"), ...words(flags)]);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});

test("suite counts the problems solved, and an engine's faults", async () => {
  const suite = ["suite", fixture("problems.txt"), ...words("--depth 4 --concurrency 1 --json")];
  expect(lastJson(await tsubame(suite))).toEqual({ problems: 4, solved: 3, faults: 0, rate: 0.75 });
  expect(lastJson(await tsubame([...suite, ...fakes("crash"), "--count", "2"]))).toMatchObject({
    solved: 0,
    faults: 2,
  });
});

test("tune moves the tuning build's parameters, resumes and draws", async () => {
  const cwd = scratchFolder();
  const flags = ["tune", ...OPENINGS, ...words("--nodes 1000 --win-score 1000 --concurrency 1 --json --games")];
  await tsubame([...flags, "4"], { cwd });
  const second = await tsubame([...flags, "24"], { cwd });
  expect(second.lines).toHaveLength(11);
  const { games, parameters } = lastJson(second);
  expect(games).toBe(24);
  // Were the values not reaching the search, both games of each pair would be the same and nothing would move.
  expect(parameters.some(({ start, value }) => value !== start)).toBe(true);
  expect(readFileSync(join(cwd, "tune.svg"), "utf8").match(/<polyline/g)).toHaveLength(parameters.length);
});

test("the comparison runs with any peer", async () => {
  const flags = words("--rows nps,fast --movetime 20 --games fast=1 --win-score 1 --json");
  const args = [join(ROOT, "dist", "dev", "compare.js"), "--peer", ownCommand(), ...OPENINGS, ...flags];
  const { lines } = await run(process.execPath, args, { cwd: scratchFolder() });
  const [speed, match] = lines.map((line) => JSON.parse(line));
  expect(Math.min(speed.tsubame, speed.peer)).toBeGreaterThan(0);
  expect(match).toMatchObject({ row: "fast", games: 1 });
});

test("each engine runs in its own folder, and fixed limits without openings bring a warning", async () => {
  const [cwd, one, two] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const flags = ["--dir", `1:${one}`, "--dir", `2:${two}`, ...words("--nodes 1 --games 4")];
  const env = { ...process.env, FAKE_LOG: "log" };
  const { stdout, stderr } = await tsubame(["match", ...fakes("shuffle", "resign"), ...flags], { cwd, env });
  expect([one, two].map((folder) => readFileSync(join(folder, "log"), "utf8").split(" ")[0])).toEqual([
    "shuffle",
    "resign",
  ]);
  expect(stdout).toContain("as Black +2 =0 -0  as White +2 =0 -0");
  expect(stderr).toContain("Give --openings builtin");
});
