import { formatMove } from "../shogi/move.ts";
import { START_SFEN } from "../shogi/sfen.ts";
import type { Engine } from "./engine.ts";
import type { Limits } from "./limits.ts";

export const BENCH_DEPTH = 12;

/** Four openings, four middle games and four endings. */
export const BENCH_POSITIONS: readonly string[] = [
  START_SFEN,
  "ln1g2snl/1rsk2gb1/2ppppppp/p6P1/9/PpP6/1PBPPPP1P/2GK2SR1/LNS2G1NL w - 16",
  "ln5nl/2rsgkgs1/2ppp2p1/5pp1p/p5b2/1PPPPP1PP/P1BSG1N2/4KS1R1/LN3G2L b Pp 37",
  "lr1g2snl/5k3/2nsp1gp1/p1pp1pp1p/1p5P1/P1P2PP1P/1PSPPSNR1/2GK5/LN3G2L w Bb 38",
  "ln5nl/2rs1kgs1/3ppg1p1/2p3p1p/p4p3/1PPPP2PP/P2SKSNR1/1B7/LN3G2L w B2Pgp 50",
  "lr1g2snl/5k3/3s2gp1/p1pppPp1p/7P1/PpP3P1P/1PGPPSNR1/3K5/LN3G2L b BNPbs 55",
  "ln2rg1nl/2g3k2/1p1p1sbpp/p1Rsp1p2/5p3/P2SP4/1PNP1PPPP/1B2G1SK1/L4G1NL w Pp 36",
  "lr5nl/2g2ks2/3s2gp1/p1pppPpPp/9/PPP1S1P1P/1bBPP1NR1/3K5/LN3G2L b SN2Pg 71",
  "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 90",
  "l2kg2+R1/4n3+L/p1gpps3/4np3/6P1N/PP+rP2pS1/1pG2P3/4P1G2/LN3KB1+p b SPbsl4p 91",
  "lr7/3g1kg2/p2pp2s+L/2Ps1ppp1/9/PP1P1BPS1/5P1PS/1G6+r/LN3KB2 b G2NL3Pn2p 85",
  "l8/1r1g1k3/p1Npp1gs+L/2Psnp1p1/5+rS2/PP1P2pS1/1pG1BP3/4P1G1p/LN3KB1L b N2P2p 95",
];

export interface BenchRow {
  position: string;
  bestMove: string;
  nodes: number;
  /** In milliseconds. */
  time: number;
}

export interface BenchReport {
  nodes: number;
  time: number;
  nps: number;
  positions: BenchRow[];
}

export interface BenchPlan {
  limits: Limits;
  positions?: readonly string[];
  onRow?(row: BenchRow): void;
  isCancelled?(): boolean;
}

/** Searches each position from a cleared state, under the engine's options. It changes the engine's position. */
export async function runBench(
  engine: Engine,
  { limits, positions = BENCH_POSITIONS, onRow, isCancelled }: BenchPlan,
): Promise<BenchReport> {
  await engine.prepare(false);
  const rows: BenchRow[] = [];
  for (const position of positions) {
    if (isCancelled?.()) break;
    engine.newGame();
    engine.setPosition(position);
    const { bestMove, nodes, time } = await engine.go(limits);
    rows.push({ position, bestMove: formatMove(bestMove), nodes, time: Math.round(time) });
    onRow?.(rows.at(-1)!);
  }
  return summariseBench(rows);
}

export function summariseBench(positions: BenchRow[]): BenchReport {
  const nodes = positions.reduce((sum, row) => sum + row.nodes, 0);
  const time = positions.reduce((sum, row) => sum + row.time, 0);
  return { nodes, time, nps: Math.round((nodes * 1000) / Math.max(time, 1)), positions };
}
