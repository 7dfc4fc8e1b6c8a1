// A real Redis, coordinator and workers in one process. The test decides when each job ends, and with what.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Link } from "../../../src/tools/queue/link.ts";
import { openQueueRunner } from "../../../src/tools/queue/queue-runner.ts";
import { engineVersion, KEYS, sha256 } from "../../../src/tools/queue/protocol.ts";
import { packNetwork } from "../../../src/tools/queue/network-parcel.ts";
import { Roster } from "../../../src/tools/queue/travel/roster.ts";
import { QueueWorker } from "../../../src/tools/queue/worker/queue-worker.ts";
import { REFERENCE_SPEED } from "../../../src/tools/queue/worker/speed.ts";
import { GAME_JOB, MATCH_RULES } from "../../../src/tools/arena/game.ts";
import { runMatch } from "../../../src/tools/match/match.ts";
import { fakeCommand, planOf, spec, START } from "../arena/support.js";
import { randomSfnn, saveSfnn } from "../../support/sfnn-file.js";
import { scratchFolder } from "../../support/process.js";
import { eventually, lacksRedis, PASSWORD, startRedis } from "./support.js";

const VERSION = engineVersion();
const GAME = { black: spec("peer"), white: spec("peer"), opening: START, rules: MATCH_RULES };
let roster;

function recordOf({ black, white, opening }, changes) {
  const played = { moves: [], scores: [], depths: [], times: [] };
  return { black: black.name, white: white.name, winner: "black", reason: "mate", opening, ...played, ...changes };
}

/** Its `jobs` gains an entry for each job that it starts. */
async function startWorker(url, settings = {}) {
  roster ??= await Roster.of([{ name: "peer", command: fakeCommand("shuffle"), options: {} }]);
  const [jobs, log] = [[], []];
  function startRunner() {
    let job;
    const run = (input) =>
      new Promise((resolve, reject) => {
        jobs.push((job = { input, reject, finish: (changes) => resolve(recordOf(input, changes)) }));
      });
    return {
      concurrency: 1,
      run,
      close: async () => Object.assign(job, { isStopped: true }).reject(new Error("closed")),
    };
  }
  const link = await Link.open(url, (line) => log.push(line));
  const worker = new QueueWorker(link, { concurrency: 1, roster, speed: REFERENCE_SPEED, startRunner, ...settings });
  onTestFinished(() => worker.close());
  await worker.start();
  return { worker, jobs, log, started: (index) => eventually(() => (expect(jobs[index]).toBeDefined(), jobs[index])) };
}

async function startCoordinator(url) {
  const log = [];
  const runner = await openQueueRunner(GAME_JOB, url, { log: (line) => log.push(line) });
  onTestFinished(() => runner.close());
  return { runner, log, says: (text) => eventually(() => expect(log.join("\n")).toContain(text)) };
}

function gameWithNetwork() {
  const bytes = Buffer.from("the weights");
  const path = join(scratchFolder(), "new.nnue");
  writeFileSync(path, bytes);
  return { game: { ...GAME, black: spec("peer", { options: { EvalDir: path } }) }, bytes, path };
}

const networkOf = ({ input }) => readFileSync(join(input.black.options.EvalDir, "nn.bin"));

describe.skipIf(lacksRedis)("through Redis", () => {
  test("a job waits for a worker, and the coordinator follows their number", async () => {
    const { url } = await startRedis();
    const { runner, says } = await startCoordinator(url);
    const result = runner.run({ ...GAME, black: spec("peer", { limits: { byoyomi: 100 } }) });
    await says("Waiting for workers");
    const { worker, started } = await startWorker(url, { concurrency: 8, speed: REFERENCE_SPEED / 4 });
    const job = await started(0);
    expect(job.input.black.limits).toEqual({ byoyomi: 400 });
    job.finish({ times: [360] });
    expect(await result).toEqual(recordOf(GAME, { times: [90] }));
    await eventually(() => expect(runner.concurrency).toBe(10));
    await worker.close();
    await eventually(() => expect(runner.concurrency).toBe(1));
  });

  test("a job delivered twice is counted once", async () => {
    const { url, redis } = await startRedis();
    const first = await startWorker(url);
    const { runner } = await startCoordinator(url);
    const games = [];
    const plan = planOf([], { engines: ["a", "b"].map((name) => spec(name, { knownAs: "peer" })), games: 2 });
    const oneAtATime = { concurrency: 1, run: (job) => runner.run(job) };
    const match = runMatch(plan, oneAtATime, { onGame: (game) => games.push(game) });
    const original = await first.started(0);
    const second = await startWorker(url);
    // Without its lock, BullMQ takes the job for stalled and hands it out again.
    await redis.del(await redis.keys(`${KEYS.jobs}:*:lock`));
    const copy = await second.started(0);
    expect(copy.input).toEqual(original.input);

    copy.finish({ detail: "copy" });
    const next = await second.started(1);
    original.finish({ detail: "original" });
    // Replies keep their order, so once this one is in, the late one has been read.
    const marker = runner.run(GAME);
    (await first.started(1)).finish();
    await marker;
    next.finish({ detail: "next" });
    expect(await match).toMatchObject({ wins: 1, draws: 0, losses: 1 });
    expect(games.map(({ game, detail }) => `${game} ${detail}`)).toEqual(["0 copy", "1 next"]);
  });

  test.each(["nothing", "a snapshot"])("Redis restarts with %s, and no job or network is lost", async (kept) => {
    const { url, redis, server } = await startRedis();
    const { jobs, started } = await startWorker(url);
    const { runner, says, log } = await startCoordinator(url);
    const { game, bytes } = gameWithNetwork();
    const results = Promise.all([runner.run(GAME), runner.run(game)]);
    const running = await started(0);
    if (kept === "a snapshot") await redis.save();
    await server.kill();
    await says("Lost the queue");
    running.finish({ detail: "during the outage" });
    await server.start();

    const waiting = await eventually(() => {
      for (const job of jobs) if (!job.input.black.options.EvalDir) job.finish({ detail: "during the outage" });
      return jobs.find(({ input }) => input.black.options.EvalDir) ?? expect.fail("it has not started");
    });
    expect(networkOf(waiting)).toEqual(bytes);
    waiting.finish({ detail: "after it" });
    expect((await results).map(({ detail }) => detail)).toEqual(["during the outage", "after it"]);
    expect(log.join("\n")).not.toContain(PASSWORD);
  });

  test("a network travels once for each content, and a damaged copy is replaced", async () => {
    const { url, redis } = await startRedis();
    const { started, log } = await startWorker(url, { concurrency: 3 });
    const { runner } = await startCoordinator(url);
    const { game, bytes, path } = gameWithNetwork();
    await redis.set(KEYS.network(sha256(packNetwork({ bytes }))), "the weight");
    const results = [runner.run(game)];
    expect(networkOf(await started(0))).toEqual(bytes);
    expect(log.join()).toContain("does not match its hash");
    results.push(runner.run(gameWithNetwork().game));
    expect((await started(1)).input).toEqual((await started(0)).input);
    writeFileSync(path, "newer weights");
    results.push(runner.run(game));
    expect(String(networkOf(await started(2)))).toBe("newer weights");
    expect(await redis.keys(KEYS.network("*"))).toHaveLength(2);
    for (const index of results.keys()) (await started(index)).finish();
    await Promise.all(results);
  });

  test("a network's companions travel with it, without the options that could name a file", async () => {
    const { url } = await startRedis();
    const { started } = await startWorker(url, { concurrency: 2 });
    const { runner } = await startCoordinator(url);
    const net = randomSfnn("ka2", 64, 8, 32, { stacks: 8 });
    const folder = saveSfnn(net, "FV_SCALE=24\nWriteDebugLog elsewhere\n");
    const game = { ...GAME, black: spec("peer", { options: { EvalDir: folder } }) };
    const fileOf = async (index, name) => readFileSync(join((await started(index)).input.black.options.EvalDir, name));
    const results = [runner.run(game)];
    expect((await fileOf(0, "nn.bin")).equals(net.bytes)).toBe(true);
    expect((await fileOf(0, "progress.bin")).equals(net.progressBytes)).toBe(true);
    expect(String(await fileOf(0, "eval_options.txt"))).toBe("FV_SCALE 24\n");
    writeFileSync(join(folder, "eval_options.txt"), "FV_SCALE 32");
    results.push(runner.run(game));
    expect(String(await fileOf(1, "eval_options.txt"))).toBe("FV_SCALE 32\n");
    for (const index of results.keys()) (await started(index)).finish();
    await Promise.all(results);
  });

  test("a worker of another version gets no job, and refuses one that reaches it", async () => {
    const { url, redis, link } = await startRedis();
    const { jobs } = await startWorker(url, { version: "0.0.1+old" });
    const { runner, says } = await startCoordinator(url);
    const result = runner.run(GAME);
    await says(`has engine version 0.0.1+old, and refuses jobs for ${VERSION}`);

    const queueOf = (name) => new link.packages.bullmq.Queue(name, { connection: redis, prefix: KEYS.jobs });
    const { data } = await eventually(async () => (await queueOf(VERSION).getWaiting())[0] ?? expect.fail("none"));
    await queueOf("0.0.1+old").add("game", data);
    await says(`refused a job: it has engine version 0.0.1+old, and the job is for "${VERSION}"`);
    (await (await startWorker(url)).started(0)).finish();
    await result;
    expect(jobs).toEqual([]);
  });

  test("a job goes to a worker that has its engine, and fails if none has", async () => {
    const { url } = await startRedis();
    await startWorker(url, { roster: await Roster.of([]) });
    const { runner, says } = await startCoordinator(url);
    await expect(runner.run(GAME)).rejects.toThrow('no engine named "peer". Start it with --engine "peer=COMMAND"');

    const { started } = await startWorker(url);
    const results = Promise.all([runner.run(GAME), runner.run(GAME)]);
    await says("refused a job");
    for (const index of [0, 1]) (await started(index)).finish();
    expect(await results).toHaveLength(2);
  });

  test("a job that breaks, or returns nonsense, is an error and no result", async () => {
    const { url } = await startRedis();
    const { started } = await startWorker(url, { concurrency: 2 });
    const { runner } = await startCoordinator(url);
    const broken = expect(runner.run(GAME)).rejects.toThrow("failed a job: no memory for *** [2J");
    (await started(0)).reject(new Error(`no memory for ${PASSWORD}\n\x1b[2J`));
    await broken;
    const nonsense = expect(runner.run(GAME)).rejects.toThrow("result.winner must be one of");
    (await started(1)).finish({ winner: "both" });
    await nonsense;
  });

  test("a worker that is stopped gives its job up, and a coordinator that closes stops its jobs", async () => {
    const { url, redis } = await startRedis();
    const first = await startWorker(url);
    const { runner } = await startCoordinator(url);
    const results = [runner.run(GAME)];
    await first.started(0);
    await first.worker.close();
    expect(first.jobs[0].isStopped).toBe(true);
    const second = await startWorker(url);
    await second.started(0);
    results.push(runner.run(GAME));
    await eventually(async () => expect(await redis.llen(`${KEYS.jobs}:${VERSION}:wait`)).toBe(1));

    const settled = Promise.allSettled(results);
    await runner.close();
    expect((await settled).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
    await eventually(() => expect(second.jobs[0].isStopped).toBe(true));
    await eventually(async () => expect(await redis.keys(`${KEYS.jobs}:${VERSION}:*-*-*`)).toEqual([]));
    expect(second.jobs).toHaveLength(1);
  });
});
