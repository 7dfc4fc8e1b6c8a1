// The figures of docs/mate.md: node dist/dev/mate.js <folder of problems> [part] [seconds] [name]
import { join } from "node:path";
import { parseGameLine } from "../src/shogi/game-line.ts";
import { formatMove, parseMove } from "../src/shogi/move.ts";
import { Engine } from "../src/engine/engine.ts";
import { type MateLimits, type MateResult, solveMate } from "../src/engine/mate.ts";
import { loadCore, nodePlatform } from "../src/node/platform.ts";
import { readContentLines } from "../src/node/position-file.ts";
import { crossCheck } from "./mate/cross-check.ts";
import { faultOfLine } from "./mate/judges.ts";
import { LocalSolver } from "../src/tools/kit/local-solver.ts";

const [folder = "../shared/data/mate", part, seconds = "60", nameFilter = ""] = process.argv.slice(2);
const linesOf = (name: string): string[] => readContentLines(join(folder, name)).map(({ text }) => text);
const engine = new Engine(nodePlatform());

function classics(): [name: string, sfen: string][] {
  const rows = linesOf("classics.tsv").map((line) => line.split("\t"));
  return rows.slice(1).map(([name, , sfen]) => [name!, sfen!]);
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function fail(fault: string): void {
  console.log(`FAULT ${fault}`);
  process.exitCode = 1;
}

async function solve(
  sfen: string,
  limits: MateLimits,
  onProgress?: (progress: MateResult) => void,
): Promise<MateResult & { cpu: number }> {
  engine.setPosition(sfen);
  const start = cpuSeconds();
  const result = await solveMate(engine, { timeLimit: Number(seconds) * 1000, ...limits }, onProgress);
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
        const { status, moves, isShortest, nodes, cpu } = await solve(sfen, { level });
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
    const { status, moves, nodes, cpu, time, collections } = await solve(sfen, { level: "None" });
    const answer = status === "mate" ? `mate in ${moves.length} by ${formatMove(moves[0]!)}` : status;
    const times = `${cpu.toFixed(2)} s of CPU, ${(time / 1000).toFixed(2)} s of wall time`;
    console.log(`${name}: ${answer}; ${nodes} nodes, ${times}, ${collections} collections`);
    total.nodes += nodes;
    total.cpu += cpu;
  }
  console.log(`in all: ${total.nodes} nodes, ${total.cpu.toFixed(2)} s of CPU`);
}

async function publishedLengths(): Promise<void> {
  for (const [name, sfen] of classics().filter(([name]) => new RegExp(nameFilter).test(name))) {
    let best = { plies: Infinity, nodes: 0, cpu: 0 };
    const start = cpuSeconds();
    const note = ({ tsume, nodes }: MateResult): void => {
      if (tsume && tsume.moves.length !== best.plies)
        best = { plies: tsume.moves.length, nodes, cpu: cpuSeconds() - start };
    };
    const result = await solve(sfen, { rules: "tsume", level: "MinLength", fullLineLevel: "None" }, note);
    note(result);
    console.log(
      `${name}: ${best.plies} plies after ${best.nodes} nodes and ${best.cpu.toFixed(1)} s of CPU; after ` +
        `${result.cpu.toFixed(1)} s, best play is proven from move ${(result.tsume?.provenFrom ?? Infinity) + 1}`,
    );
  }
}

/** The records' own solutions, as `tsubame mate --check` judges them. */
async function verdicts(): Promise<void> {
  const tally = { problems: 0, sound: 0, flawed: 0, unsettled: 0, settledInASecond: 0, withEveryMoveSettled: 0 };
  const start = cpuSeconds();
  for (const line of linesOf("mate7.txt").slice(0, Number(nameFilter) || Infinity)) {
    const { sfen, moves } = parseGameLine(line);
    const check = { solution: moves.map((move) => parseMove(move)!) };
    const { verdict, cpu } = await solve(sfen, { check, withAlternatives: true });
    tally.problems++;
    tally[verdict!.result]++;
    tally.settledInASecond += Number(verdict!.result !== "unsettled" && cpu <= 1);
    tally.withEveryMoveSettled += Number(verdict!.open.length === 0);
  }
  console.log(`mate7.txt, ${(cpuSeconds() - start).toFixed(1)} s of CPU:`, tally);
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
  classics: () => firstProofs(classics()),
  lengths: publishedLengths,
  verdicts,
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
