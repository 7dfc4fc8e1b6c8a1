import { spawn } from "node:child_process";
import { once } from "node:events";
import type { JobRunner } from "../../src/tools/kit/job.ts";
import { Link } from "../../src/tools/queue/link.ts";
import { Roster } from "../../src/tools/queue/travel/roster.ts";
import { QueueWorker } from "../../src/tools/queue/worker/queue-worker.ts";
import { REFERENCE_SPEED } from "../../src/tools/queue/worker/speed.ts";
import type { GameJob, GameRecord } from "../../src/tools/arena/game.ts";

export const SYNTHETIC_SLOTS = 256;
const SYNTHETIC_PLIES = 120;

/** Runs Node with `args` until the worker says that it takes jobs. Returns the function that stops it. */
export async function startWorkerProcess(args: string[]): Promise<() => Promise<void>> {
  const child = spawn(process.execPath, args, { stdio: ["ignore", "inherit", "pipe"] });
  const closed = once(child, "close");
  let log = "";
  await new Promise<void>((resolve, reject) => {
    child.stderr.on("data", (text) => /takes jobs/.test((log += String(text))) && resolve());
    void closed.then(() => reject(new Error(`the worker ended:\n${log}`)));
  });
  return async () => {
    child.kill();
    await closed;
  };
}

/** As large as a real record. */
function syntheticGame({ black, white, opening }: GameJob): GameRecord {
  const each = <T>(value: T): T[] => Array<T>(SYNTHETIC_PLIES).fill(value);
  const played = { moves: each("7g7f"), scores: each(-123), depths: each(12), times: each(345) };
  const winner = Math.random() < 0.5 ? "black" : "white";
  return { black: black.name, white: white.name, winner, reason: "resignation", opening, ...played };
}

/** A real worker in all but the games, which are over at once. */
export async function serveSynthetically(url: string): Promise<void> {
  const runner: JobRunner<unknown, unknown> = {
    concurrency: 1,
    run: (job) => Promise.resolve(syntheticGame(job as GameJob)),
    close: () => Promise.resolve(),
  };
  const link = await Link.open(url);
  const roster = await Roster.of([]);
  const settings = { concurrency: SYNTHETIC_SLOTS, roster, speed: REFERENCE_SPEED, startRunner: () => runner };
  const worker = new QueueWorker(link, settings);
  await worker.start();
  link.say("The synthetic worker takes jobs");
  await once(process, "SIGTERM");
  await worker.close();
}
