// Measurements of a running USI engine, made in the same way for both sides.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_RULES } from "../../src/shogi/rules.ts";
import { BENCH_POSITIONS } from "../../src/engine/bench.ts";
import type { EngineSpec } from "../../src/tools/arena/engine-spec.ts";
import { EngineProcess } from "../../src/tools/arena/engine-process.ts";
import { UsiEngine } from "../../src/tools/arena/usi-engine.ts";

export type Side = Pick<EngineSpec, "name" | "command" | "options">;

const TIMEOUT_MS = 600_000;
const STOP_AFTER_MS = 300;

/** A ready engine with its options. */
export class Subject {
  private readonly engine: UsiEngine;

  constructor(private readonly side: Side) {
    this.engine = new UsiEngine(side.command);
  }

  async setUp(sfen: string): Promise<void> {
    await this.engine.newGame(this.side.options, DEFAULT_RULES);
    this.engine.process.send(`position sfen ${sfen}`);
  }

  /** Gives the JIT compiler time to optimise the search. */
  async warmUp(movetime: number): Promise<void> {
    for (const sfen of BENCH_POSITIONS.filter((_, index) => index % 3 === 0)) await this.search(sfen, movetime);
  }

  /** The nodes and the time of its last report, which belong together even if it searched on after it. */
  async search(sfen: string, movetime: number): Promise<{ nodes: number; time: number }> {
    await this.setUp(sfen);
    let last = { nodes: NaN, time: NaN };
    return this.engine.process.ask(`go movetime ${movetime}`, TIMEOUT_MS, (line) => {
      const [nodes, time] = [/ nodes (\d+)/.exec(line), / time (\d+)/.exec(line)];
      if (nodes && time) last = { nodes: Number(nodes[1]), time: Number(time[1]) };
      return line.startsWith("bestmove") ? last : undefined;
    });
  }

  async perft(sfen: string, depth: number): Promise<{ nodes: number; time: number }> {
    await this.setUp(sfen);
    const start = performance.now();
    const nodes = await this.engine.process.ask(
      `go perft ${depth}`,
      TIMEOUT_MS,
      (line) => /^Nodes searched\s*: (\d+)/.exec(line)?.[1],
    );
    return { nodes: Number(nodes), time: performance.now() - start };
  }

  /** Milliseconds from `stop` to `bestmove`. */
  async stopDelay(sfen: string): Promise<number> {
    await this.setUp(sfen);
    this.engine.process.send("go infinite");
    await sleep(STOP_AFTER_MS);
    const start = performance.now();
    await this.engine.process.ask("stop", TIMEOUT_MS, (line) => line.startsWith("bestmove") || undefined);
    return performance.now() - start;
  }

  /** Of its whole process group, in case the command is a wrapper. */
  residentMegabytes(): number {
    const rows = execFileSync("ps", ["-A", "-o", "pgid=,rss="], { encoding: "utf8" }).trim().split("\n");
    const sizes = rows.map((row) => row.trim().split(/\s+/).map(Number));
    return sizes.reduce((sum, [group, size]) => sum + (group === this.engine.process.pid ? size! : 0), 0) / 1024;
  }

  close(): Promise<void> {
    return this.engine.process.close();
  }
}

/** Milliseconds from starting the process to its first `readyok`. */
export async function startDelay({ command, options }: Side): Promise<number> {
  const start = performance.now();
  const engine = new EngineProcess(command);
  try {
    await engine.ask("usi", TIMEOUT_MS, (line) => line === "usiok" || undefined);
    for (const [name, value] of Object.entries(options)) engine.send(`setoption name ${name} value ${value}`);
    await engine.ask("isready", TIMEOUT_MS, (line) => line === "readyok" || undefined);
    return performance.now() - start;
  } finally {
    await engine.close();
  }
}

/** Starts the sides with `options` added, and ends them after `work`. */
export async function withSubjects<Result>(
  sides: Side[],
  options: Record<string, string>,
  work: (subjects: Subject[]) => Promise<Result>,
): Promise<Result> {
  const subjects = sides.map((side) => new Subject({ ...side, options: { ...side.options, ...options } }));
  try {
    return await work(subjects);
  } finally {
    await Promise.all(subjects.map((subject) => subject.close()));
  }
}

/** For each subject, its result on each item. They take turns, so that a drift in the machine's speed hits all alike. */
export async function inTurns<Who, Item, Result>(
  subjects: Who[],
  items: readonly Item[],
  measure: (subject: Who, item: Item) => Promise<Result>,
): Promise<Result[][]> {
  const results = subjects.map((): Result[] => []);
  for (const item of items)
    for (const [index, subject] of subjects.entries()) results[index]!.push(await measure(subject, item));
  return results;
}
