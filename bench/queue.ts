// What a second worker adds, and how many results one coordinator takes. It needs redis-server and two idle cores.
// Usage: node dist/dev/queue.js [--seconds 15] [--only scaling|coordinator]
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Link } from "../src/tools/queue/link.ts";
import { openQueueRunner } from "../src/tools/queue/queue-runner.ts";
import { BENCH_POSITIONS } from "../src/engine/bench.ts";
import { GAME_JOB, MATCH_RULES } from "../src/tools/arena/game.ts";
import { openMatchFile } from "../src/tools/match/match-file.ts";
import { type MatchPlan, runMatch } from "../src/tools/match/match.ts";
import { ownCommand } from "../src/tools/arena/own-engine.ts";
import { packagePath } from "../src/node/paths.ts";
import { RedisServer } from "./queue/redis-server.ts";
import { serveSynthetically, startWorkerProcess, SYNTHETIC_SLOTS } from "./queue/workers.ts";

const NODES = 1000;
const SYNTHETIC_WARM_UP = 4 * SYNTHETIC_SLOTS;

const { values } = parseArgs({
  options: { seconds: { type: "string", default: "15" }, only: { type: "string" }, serve: { type: "string" } },
});
const seconds = Number(values.seconds);

function planOf(games: number): MatchPlan {
  const engines = ["a", "b"].map((name) => ({ name, command: ownCommand(), options: {}, limits: { nodes: NODES } }));
  const openings = BENCH_POSITIONS.slice(0, 4).map((sfen) => ({ sfen, moves: [] }));
  return { engines, games, openings, conditions: { rules: MATCH_RULES } };
}

/** A match as `tsubame match --out` plays it. `isEnough` gets the games so far and the seconds that they took. */
async function play(url: string, games: number, isEnough = (_games: number, _seconds: number) => false) {
  const folder = mkdtempSync(join(tmpdir(), "tsubame-bench-"));
  const runner = await openQueueRunner(GAME_JOB, url, { log: () => undefined });
  try {
    const plan = planOf(games);
    const file = openMatchFile(join(folder, "match.jsonl"), plan);
    const ending = new AbortController();
    const start = performance.now();
    const played = { games: 0, seconds: 0 };
    await runMatch(plan, runner, {
      signal: ending.signal,
      onGame(game) {
        file.append(game);
        played.seconds = (performance.now() - start) / 1000;
        if (isEnough(++played.games, played.seconds)) ending.abort();
      },
    });
    return played;
  } finally {
    await runner.close();
    rmSync(folder, { recursive: true });
  }
}

/** The same games on one worker and on two, each after a warm-up that starts their engines. */
async function measureScaling(url: string): Promise<void> {
  const command = [packagePath("bin", "tsubame.js"), "worker", "--queue", url, "--concurrency", "1"];
  const stops = [await startWorkerProcess(command)];
  try {
    await play(url, 2);
    const { games, seconds: alone } = await play(url, Infinity, (_, elapsed) => elapsed >= seconds);
    stops.push(await startWorkerProcess(command));
    await play(url, 8);
    const { seconds: together } = await play(url, games);
    console.log(
      `${games} games at ${NODES} nodes: one worker ${alone.toFixed(1)} s, two workers ${together.toFixed(1)} s, ` +
        `${(alone / together).toFixed(2)} times the games`,
    );
  } finally {
    await Promise.all(stops.map((stop) => stop()));
  }
}

async function cpuSeconds({ redis }: Link): Promise<{ coordinator: number; server: number }> {
  const { user, system } = process.cpuUsage();
  const fields = [...(await redis.info("cpu")).matchAll(/^used_cpu_(?:sys|user):([\d.]+)/gm)];
  return { coordinator: (user + system) / 1e6, server: fields.reduce((sum, field) => sum + Number(field[1]), 0) };
}

async function measureCoordinator(url: string): Promise<void> {
  const stop = await startWorkerProcess([process.argv[1]!, "--serve", url]);
  const link = await Link.open(url);
  try {
    await play(url, SYNTHETIC_WARM_UP);
    const before = await cpuSeconds(link);
    const played = await play(url, Infinity, (_, elapsed) => elapsed >= seconds / 2);
    const after = await cpuSeconds(link);
    const cost = (part: keyof typeof after): string =>
      ((1000 * (after[part] - before[part])) / played.games).toFixed(2);
    console.log(
      `${played.games} synthetic results: ${Math.round(played.games / played.seconds)} a second; ` +
        `CPU time for each: coordinator ${cost("coordinator")} ms, Redis ${cost("server")} ms`,
    );
  } finally {
    link.close();
    await stop();
  }
}

if (values.serve) await serveSynthetically(values.serve);
else {
  const server = await RedisServer.open(randomUUID());
  try {
    if (values.only !== "coordinator") await measureScaling(server.url);
    if (values.only !== "scaling") await measureCoordinator(server.url);
  } finally {
    await server.close();
  }
}
