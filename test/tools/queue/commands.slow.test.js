import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { engineVersion, KEYS } from "../../../src/tools/queue/protocol.ts";
import { readJournal } from "../../../src/tools/kit/journal.ts";
import { MATCH_FILE } from "../../../src/tools/match/match-file.ts";
import { ownCommand } from "../../../src/tools/arena/own-engine.ts";
import { fakeCommand, fixture } from "../arena/support.js";
import { configFile } from "../league/support.js";
import { BIN, ROOT, run, scratchFolder, tsubame } from "../../support/process.js";
import { eventually, lacksRedis, PASSWORD, startRedis } from "./support.js";

const words = (text) => text.split(" ");
const lastJson = ({ lines }) => JSON.parse(lines.at(-1));

/** A command that goes on in the background. */
function start(args, options) {
  const child = spawn(process.execPath, [BIN, ...args], options);
  const started = { output: "", closed: once(child, "close") };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (started.output += text));
  started.kill = (signal) => (child.kill(signal), started.closed);
  onTestFinished(() => started.kill("SIGKILL"));
  return started;
}

/** In a folder of its own, so that it cannot find a coordinator's files by their names. */
async function startWorker(url, flags = ["--speed", "500000"]) {
  const cwd = scratchFolder();
  const env = { ...process.env, TMPDIR: cwd };
  const worker = start(["worker", "--queue", url, "--concurrency", "1", ...flags], { cwd, env });
  await eventually(() => expect(worker.output).toContain("takes jobs"));
  return Object.assign(worker, { cwd });
}

function folderWithNetwork() {
  const cwd = scratchFolder();
  copyFileSync(join(ROOT, "eval", "tsubame.nnue"), join(cwd, "new.nnue"));
  return cwd;
}

async function succeed(args, cwd) {
  const result = await tsubame(args, { cwd });
  expect(result.status, result.stderr).toBe(0);
  return result;
}

function expectNoPassword(output) {
  for (const spelling of [PASSWORD, encodeURIComponent(PASSWORD)]) expect(output).not.toContain(spelling);
}

test("without the optional packages, --queue says what to install", async () => {
  const root = scratchFolder();
  for (const name of ["package.json", "bin", "dist/node"])
    cpSync(join(ROOT, name), join(root, name), { recursive: true });
  mkdirSync(join(root, "node_modules"));
  for (const name of readdirSync(join(ROOT, "node_modules")))
    if (!["bullmq", "ioredis"].includes(name))
      symlinkSync(join(ROOT, "node_modules", name), join(root, "node_modules", name));
  const { status, stderr } = await run(process.execPath, [
    join(root, "bin/tsubame.js"),
    ...words("worker --queue redis://127.0.0.1:1"),
  ]);
  expect(status).toBe(1);
  expect(stderr).toContain("npm install bullmq@6 ioredis@6");
});

describe.skipIf(lacksRedis)("with --queue", () => {
  test("a match gives the local games, though a worker, Redis and the coordinator are each killed", async () => {
    const { url, redis, server } = await startRedis();
    const cwd = folderWithNetwork();
    const match = [
      ...["match", "--engine", ownCommand(), "--engine", ownCommand(), "--openings", fixture("openings.txt")],
      ...words(
        "--nodes 1000 --option 1:EvalDir=new.nnue --option 2:EvalDir=handcrafted --max-moves 80 --games 12 --json",
      ),
    ];
    const gamesOf = (name) =>
      readJournal(join(cwd, name), MATCH_FILE)
        .entries.map((game) => ({ ...game, times: [] }))
        .sort((a, b) => a.game - b.game);
    const local = await succeed([...match, ...words("--out local.jsonl --concurrency 1")], cwd);
    const queued = [...match, "--out", "queued.jsonl", "--queue", url];
    const isGameRunning = async () => expect(await redis.llen(`${KEYS.jobs}:${engineVersion()}:active`)).toBe(1);
    const hasGames = (count) => eventually(() => expect(gamesOf("queued.jsonl").length).toBeGreaterThanOrEqual(count));

    // The first worker dies during its first job, whose engines take long to start.
    const coordinator = start(queued, { cwd });
    await eventually(() => expect(coordinator.output).toContain("Waiting for workers"));
    const first = await startWorker(url);
    await eventually(isGameRunning);
    await first.kill("SIGKILL");
    const second = await startWorker(url);
    await hasGames(1);
    await server.kill();
    await server.start();
    await hasGames(gamesOf("queued.jsonl").length + 1);
    await coordinator.kill("SIGKILL");
    expect(gamesOf("queued.jsonl").length).toBeLessThan(12);

    const resumed = await succeed(queued, cwd);
    expect(resumed.stderr).toContain("Resuming after");
    expect(lastJson(resumed)).toEqual(lastJson(local));
    expect(gamesOf("queued.jsonl")).toEqual(gamesOf("local.jsonl"));
    const file = readFileSync(join(cwd, "queued.jsonl"), "utf8");
    expect(file.trim().split("\n")).toHaveLength(1 + 12);
    expectNoPassword([file, coordinator.output, second.output, resumed.stdout, resumed.stderr].join());
  });

  test("selfplay gives the local file, though a worker is killed in mid-job", async () => {
    const { url, redis } = await startRedis();
    const cwd = folderWithNetwork();
    const selfplay = words("selfplay --games 6 --nodes 500 --eval new.nnue --seed 7 --max-plies 80");
    await succeed([...selfplay, ...words("--out local.bin --concurrency 1")], cwd);
    const first = await startWorker(url);
    const coordinator = start([...selfplay, "--out", "queued.bin", "--queue", url], { cwd });
    const active = () => redis.llen(`${KEYS.jobs}:${engineVersion()}:active`);
    await eventually(async () => expect(await active()).toBe(1));
    await first.kill("SIGKILL");
    expect(await active()).toBe(1);
    const second = await startWorker(url);
    expect(await coordinator.closed).toEqual([0, null]);
    expect(readFileSync(join(cwd, "queued.bin"))).toEqual(readFileSync(join(cwd, "local.bin")));

    expect(readdirSync(second.cwd)).toHaveLength(1);
    await second.kill("SIGTERM");
    expect(readdirSync(second.cwd)).toEqual([]);
  });

  test("one worker digs a book, and tunes an engine that it knows by name", async () => {
    const { url, server } = await startRedis();
    const cwd = folderWithNetwork();
    const worker = await startWorker(url, ["--engine", `shuffle=${fakeCommand("shuffle")}`]);
    expect(worker.output).toMatch(/^\d+ nodes a second: time controls are multiplied by \d+\.\d\d$/m);

    const dig = words("--positions 6 --batch 2 --nodes 500 --eval new.nnue");
    await succeed(["book", "dig", "local.db", ...dig], cwd);
    await succeed(["book", "dig", "queued.db", ...dig, "--queue", url], cwd);
    expect(readFileSync(join(cwd, "queued.db"), "utf8")).toBe(readFileSync(join(cwd, "local.db"), "utf8"));

    const tune = ["tune", "--param", "Skill Level", ...words("--games 4 --depth 1 --json --queue"), url, "--engine"];
    expect(lastJson(await succeed([...tune, fakeCommand("shuffle")], cwd)).games).toBe(4);
    const refused = await tsubame([...tune, fakeCommand("resign"), "--out", "other.jsonl"], { cwd });
    expect(refused.status).toBe(1);
    expect(refused.stderr).toContain('no engine named "resign"');

    await server.kill();
    await eventually(() => expect(worker.output).toContain("Lost the queue"));
    expect(await worker.kill("SIGINT")).toEqual([130, null]);
  });

  test("a league's games and gauntlet are played on a worker, with the networks that it trains", async () => {
    const { url, redis } = await startRedis();
    await startWorker(url);
    const path = configFile({
      start: "random",
      generations: 1,
      maxMoves: 120,
      play: { games: 20, depth: 1 },
      train: { width: 64, epochs: 2, batchSize: 64 },
      gauntlet: { games: 20 },
    });
    const { stdout } = await succeed(["league", path, "--queue", url], dirname(path));
    expect(stdout).toMatch(/generation 1 vs generation 0: .* (promoted|rejected)/);
    expect(await redis.keys(KEYS.network("*"))).toHaveLength(2);
  });

  test("a wrong password or an absent Redis is named at once, without the password", async () => {
    const { url, server } = await startRedis();
    const cwd = scratchFolder();
    const label = `redis://127.0.0.1:${server.port}`;
    const complaint = async (address) => {
      const { status, stderr } = await tsubame([...words("selfplay --games 1 --out games.bin --queue"), address], {
        cwd,
      });
      expect(status).toBe(1);
      expect(stderr).toContain(`cannot use the queue at ${label}`);
      expectNoPassword(stderr);
      return stderr;
    };
    expect(await complaint(url.replace("@", "x@"))).toContain("WRONGPASS");
    expect(await complaint(label)).toContain("NOAUTH");
    await server.kill();
    expect(await complaint(url)).toContain("ECONNREFUSED");
    expect(existsSync(join(cwd, "games.bin"))).toBe(false);
  });
});
