import { InputError } from "../../src/base/errors.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import { BENCH_POSITIONS } from "../../src/engine/bench.ts";
import { inTurns, type Side, startDelay, withSubjects } from "./subject.ts";

export interface SpeedSetup {
  /** Tsubame, then the peer. */
  sides: Side[];
  /** For each bench position. */
  movetime: number;
  networkMegabytes: number;
}

export interface SpeedRow {
  measure: string;
  tsubame: number;
  peer: number;
}

const PERFT_COUNTS: Record<number, number> = { 5: 19_861_490, 6: 547_581_517 };
const STARTS = 7;

function row(measure: string, [tsubame, peer]: number[]): SpeedRow {
  return { measure, tsubame: tsubame!, peer: peer! };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

function perSecond(runs: { nodes: number; time: number }[]): number {
  return (1000 * runs.reduce((sum, { nodes }) => sum + nodes, 0)) / runs.reduce((sum, { time }) => sum + time, 0);
}

function perft({ sides }: SpeedSetup, depth: number): Promise<SpeedRow[]> {
  return withSubjects(sides, {}, async (subjects) => {
    await inTurns(subjects, [4, 5], (subject, warmUpDepth) => subject.perft(START_SFEN, warmUpDepth));
    const runs = await inTurns(subjects, [depth], (subject) => subject.perft(START_SFEN, depth));
    const wrong = runs.findIndex(([run]) => run!.nodes !== PERFT_COUNTS[depth]);
    if (wrong >= 0) throw new InputError(`${sides[wrong]!.name} counted ${runs[wrong]![0]!.nodes} at perft ${depth}`);
    const speeds = runs.map((each) => perSecond(each) / 1e6);
    return [row(`go perft ${depth}, million leaves/s`, speeds)];
  });
}

/** Thousands of nodes per second, for each side on each number of threads. */
function searchSpeeds({ sides, movetime }: SpeedSetup, threadCounts: number[]): Promise<number[]> {
  const variants = threadCounts.flatMap((threads) =>
    sides.map((side) => ({ ...side, options: { ...side.options, Threads: String(threads) } })),
  );
  return withSubjects(variants, {}, async (subjects) => {
    for (const subject of subjects) await subject.warmUp(movetime);
    const runs = await inTurns(subjects, BENCH_POSITIONS, (subject, sfen) => subject.search(sfen, movetime));
    return runs.map((each) => perSecond(each) / 1000);
  });
}

async function scaling(setup: SpeedSetup): Promise<SpeedRow[]> {
  const speeds = await searchSpeeds(setup, [1, 2]);
  const ratios = [0, 1].map((side) => speeds[2 + side]! / speeds[side]!);
  return [row("search on 2 threads, thousand nodes/s", speeds.slice(2)), row("2 threads against 1", ratios)];
}

async function start({ sides }: SpeedSetup): Promise<SpeedRow[]> {
  const delays = await inTurns(sides, Array.from({ length: STARTS }), startDelay);
  return [row(`start to readyok, median of ${STARTS}, ms`, delays.map(median))];
}

function stop({ sides, movetime }: SpeedSetup): Promise<SpeedRow[]> {
  return withSubjects(sides, {}, async (subjects) => {
    for (const subject of subjects) await subject.warmUp(movetime);
    const delays = await inTurns(subjects, BENCH_POSITIONS, (subject, sfen) => subject.stopDelay(sfen));
    const worst = delays.map((each) => Math.max(...each));
    return [row("stop to bestmove, median, ms", delays.map(median)), row("stop to bestmove, worst, ms", worst)];
  });
}

/** With the least hash, since the part of a large table that was never touched is not resident and must not be taken off. */
function memory({ sides, movetime, networkMegabytes }: SpeedSetup): Promise<SpeedRow[]> {
  return withSubjects(sides, { USI_Hash: "1" }, async (subjects) => {
    for (const subject of subjects) await subject.warmUp(movetime);
    const sizes = subjects.map((subject) => subject.residentMegabytes() - 1 - networkMegabytes);
    return [row("resident beyond hash and network, MB", sizes)];
  });
}

export const SPEED_ROWS: Record<string, (setup: SpeedSetup) => Promise<SpeedRow[]>> = {
  perft5: (setup) => perft(setup, 5),
  perft6: (setup) => perft(setup, 6),
  nps: async (setup) => [row("search on 1 thread, thousand nodes/s", await searchSpeeds(setup, [1]))],
  scaling,
  start,
  stop,
  memory,
};
