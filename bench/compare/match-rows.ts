import type { EngineSpec, PlayLimits } from "../../src/tools/arena/engine-spec.ts";
import type { Side } from "./subject.ts";

export interface MatchRow {
  title: string;
  games: number;
  engines(tsubame: Side, peer: Side): EngineSpec[];
  timeMargin?: number;
}

/** The peer's clock has whole seconds, and a loss on time would cut Tsubame's test short. This takes it about 0.1 s. */
const PEER_WITHOUT_CLOCK = { nodes: 40_000 };

function moveTimeRow(movetime: number, games: number): MatchRow {
  const options = { NetworkDelay: "0", NetworkDelay2: "0" };
  return {
    title: `${movetime} ms a move`,
    games,
    engines: (...sides) =>
      sides.map((side) => ({ ...side, options: { ...side.options, ...options }, limits: { movetime } })),
  };
}

function clockRow(title: string, limits: PlayLimits): MatchRow {
  return {
    title,
    games: 30,
    engines: (tsubame, peer) => [
      { ...tsubame, limits },
      { ...peer, limits: PEER_WITHOUT_CLOCK },
    ],
    timeMargin: 0,
  };
}

export const MATCH_ROWS: Record<string, MatchRow> = {
  fast: moveTimeRow(100, 600),
  slow: moveTimeRow(500, 100),
  threads: {
    title: "2 threads against 1, 100 ms a move",
    games: 150,
    engines: (tsubame) =>
      ["2", "1"].map((Threads) => ({
        ...tsubame,
        name: `${tsubame.name} x${Threads}`,
        options: { ...tsubame.options, Threads },
        limits: { movetime: 100 },
      })),
  },
  increment: clockRow("Tsubame's clock at 5 s + 0.1 s", { time: 5000, increment: 100 }),
  byoyomi: clockRow("Tsubame's clock at byoyomi 300 ms", { byoyomi: 300 }),
};
