// The figures of docs/mate.md: node dist/dev/mate.js <folder of problems> [short|endgames|classics|random] [seconds] [name]
import { join } from "node:path";
import { parseGameLine } from "../src/shogi/game-line.ts";
import { formatMove } from "../src/shogi/move.ts";
import { Engine } from "../src/engine/engine.ts";
import { type MateResult, solveMate } from "../src/engine/mate.ts";
import type { PostSearchLevel } from "../src/engine/options.ts";
import { loadCore, nodePlatform } from "../src/node/platform.ts";
import { readContentLines } from "../src/node/position-file.ts";
import { crossCheck } from "./mate/cross-check.ts";
import { faultOfLine } from "./mate/judges.ts";
import { LocalSolver } from "../src/tools/kit/local-solver.ts";

const [folder = "../shared/data/mate", part, seconds = "60", nameFilter = ""] = process.argv.slice(2);
const linesOf = (name: string): string[] => readContentLines(join(folder, name)).map(({ text }) => text);
const engine = new Engine(nodePlatform());

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function fail(fault: string): void {
  console.log(`FAULT ${fault}`);
  process.exitCode = 1;
}

async function solve(sfen: string, level: PostSearchLevel): Promise<MateResult & { cpu: number }> {
  engine.setPosition(sfen);
  const start = cpuSeconds();
  const result = await solveMate(engine, { level, timeLimit: Number(seconds) * 1000 });
  const cpu = cpuSeconds() - start;
  const fault = result.status === "mate" && faultOfLine(sfen, result.moves.map(formatMove));
  if (fault) fail(`${sfen}: ${fault}`);
  return { ...result, cpu };
}

async function short(): Promise<void> {
  for (const level of ["MinLength", "None"] as const) {
    for (const plies of [3, 5, 7, 9, 11]) {
      if (!new RegExp(nameFilter).test(`mate${plies}.txt ${level}`)) continue;
      const problems = linesOf(`mate${plies}.txt`).map((line) => parseGameLine(line).sfen);
      const total = { nodes: 0, cpu: 0, solved: 0, shortest: 0, shorter: 0, longer: 0 };
      for (const sfen of problems) {
        const { status, moves, isShortest, nodes, cpu } = await solve(sfen, level);
        total.nodes += nodes;
        total.cpu += cpu;
        total.solved += Number(status === "mate");
        total.shortest += Number(isShortest);
        total.shorter += Number(status === "mate" && moves.length < plies);
        total.longer += Number(moves.length > plies);
        if (status !== "mate" || (level === "MinLength" && moves.length > plies))
          fail(`${sfen}: ${status} ${moves.length}`);
      }
      console.log(
        `mate${plies}.txt ${level}: ${total.solved} of ${problems.length} solved, ${total.shortest} proven shortest, ` +
          `${total.shorter} shorter, ${total.longer} longer; each ${Math.round(total.nodes / problems.length)} nodes, ` +
          `${((total.cpu * 1000) / problems.length).toFixed(2)} ms of CPU`,
      );
    }
  }
}

async function firstProofs(problems: [name: string, sfen: string][]): Promise<void> {
  const total = { nodes: 0, cpu: 0 };
  for (const [name, sfen] of problems.filter(([name]) => new RegExp(nameFilter).test(name))) {
    const { status, moves, nodes, cpu, time, collections } = await solve(sfen, "None");
    const answer = status === "mate" ? `mate in ${moves.length} by ${formatMove(moves[0]!)}` : status;
    const times = `${cpu.toFixed(2)} s of CPU, ${(time / 1000).toFixed(2)} s of wall time`;
    console.log(`${name}: ${answer}; ${nodes} nodes, ${times}, ${collections} collections`);
    total.nodes += nodes;
    total.cpu += cpu;
  }
  console.log(`in all: ${total.nodes} nodes, ${total.cpu.toFixed(2)} s of CPU`);
}

async function random(): Promise<void> {
  const solver = new LocalSolver(loadCore());
  for (const { count, plies } of [
    { count: 2000, plies: 5 },
    { count: 300, plies: 7 },
  ]) {
    const { faults, ...tally } = await crossCheck(solver, plies, count, plies);
    faults.forEach(fail);
    console.log(`${count} random positions, ${plies} plies: ${faults.length} disagreements`, tally);
  }
}

const PARTS = {
  short,
  endgames: () => firstProofs(linesOf("long-endgames.txt").map((sfen, index) => [`endgame ${index + 1}`, sfen])),
  classics: () => {
    const rows = linesOf("classics.tsv").map((line) => line.split("\t"));
    return firstProofs(rows.slice(1).map(([name, , sfen]) => [name!, sfen!]));
  },
  random,
};

try {
  if (part !== undefined && !(part in PARTS)) fail(`the parts are ${Object.keys(PARTS).join(", ")}`);
  engine.options.set("USI_Hash", 1024);
  await engine.prepare();
  for (const [name, run] of Object.entries(PARTS)) if (part === undefined || part === name) await run();
} finally {
  engine.close();
}
